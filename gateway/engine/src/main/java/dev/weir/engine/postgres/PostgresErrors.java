package dev.weir.engine.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Words PostgreSQL's errors for users, and tells those that may pass from those that won't. */
public final class PostgresErrors {
    private PostgresErrors() {}

    public static WeirException translate(SQLException error) {
        ErrorCode code = codeOf(Objects.requireNonNullElse(error.getSQLState(), "08006"));
        ServerErrorMessage server = error instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
        String text = server == null ? error.getMessage() : server.getMessage();
        if (code == ErrorCode.UNREACHABLE) {
            return new WeirException(code, "PostgreSQL is unreachable.", error).withDetail(text);
        }
        return new WeirException(code, "PostgreSQL refused: " + text + ".", error)
                .withDetail(server == null ? null : server.getDetail())
                .withHint(server == null ? null : server.getHint());
    }

    /** Whether the values in a row are to blame, so that other rows may still be accepted. */
    public static boolean refusesRow(SQLException error) {
        String state = Objects.requireNonNullElse(error.getSQLState(), "");
        return state.startsWith("22") || state.startsWith("23") || state.equals("54000");
    }

    private static ErrorCode codeOf(String state) {
        if (state.startsWith("08") || state.startsWith("57P")) {
            return ErrorCode.UNREACHABLE;
        }
        // Lock timeouts, deadlocks, and a standby that has yet to be promoted.
        if (state.equals("55P03") || state.startsWith("40") || state.equals("25006")) {
            return ErrorCode.IO_ERROR;
        }
        return Arrays.stream(ErrorCode.values())
                .filter(code -> code.sqlState().equals(state))
                .findFirst()
                .orElseGet(() -> switch (state.substring(0, 2)) {
                    case "22", "23" -> ErrorCode.INVALID_VALUE;
                    case "3F" -> ErrorCode.UNDEFINED_OBJECT;
                    case "42" -> ErrorCode.INVALID_QUERY;
                    case "53", "58" -> ErrorCode.IO_ERROR;
                    case "54" -> ErrorCode.LIMIT_EXCEEDED;
                    default -> ErrorCode.WRONG_STATE;
                });
    }
}
