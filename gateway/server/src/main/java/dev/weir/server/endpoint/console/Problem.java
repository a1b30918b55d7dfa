package dev.weir.server.endpoint.console;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.net.HttpURLConnection;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * An error as the page shows it.
 *
 * @param position the character of the statement that it points at, from 1; 0 for none
 */
record Problem(
        String sqlState,
        String message,
        @Nullable String detail,
        @Nullable String hint,
        int position) {
    static Problem of(WeirException error) {
        return new Problem(error.code().sqlState(), error.getMessage(), error.detail(), error.hint(), 0);
    }

    static Problem of(SQLException error) {
        String state = Objects.requireNonNullElse(error.getSQLState(), ErrorCode.INTERNAL.sqlState());
        ServerErrorMessage server = error instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
        return server == null
                ? new Problem(state, String.valueOf(error.getMessage()), null, null, 0)
                : new Problem(
                        state,
                        String.valueOf(server.getMessage()),
                        server.getDetail(),
                        server.getHint(),
                        server.getPosition());
    }

    Response toResponse() {
        return Response.json(status(), this);
    }

    private int status() {
        return switch (sqlState) {
            case "42501" -> HttpURLConnection.HTTP_FORBIDDEN;
            case "42704", "42P01" -> HttpURLConnection.HTTP_NOT_FOUND;
            case "54000" -> HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
            default ->
                switch (sqlState.substring(0, 2)) {
                    case "28" -> HttpURLConnection.HTTP_UNAUTHORIZED;
                    case "55" -> HttpURLConnection.HTTP_CONFLICT;
                    case "08", "53", "57" -> HttpURLConnection.HTTP_UNAVAILABLE;
                    case "XX" -> HttpURLConnection.HTTP_INTERNAL_ERROR;
                    default -> HttpURLConnection.HTTP_BAD_REQUEST;
                };
        };
    }
}
