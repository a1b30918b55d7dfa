package dev.weir.server.script;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.Serializable;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * An error as a client shows it.
 *
 * @param position the character of the statement that it points at, from 1; 0 for none
 */
public record Problem(
        String sqlState,
        String message,
        @Nullable String detail,
        @Nullable String hint,
        int position) implements Serializable {
    public static final Problem CANCELLED = of(new WeirException(ErrorCode.CANCELLED, "The script was cancelled."));

    /** @param failure one of Weir's or of the driver's */
    public static Problem of(Exception failure) {
        if (failure instanceof WeirException error) {
            return new Problem(error.code().sqlState(), error.getMessage(), error.detail(), error.hint(), 0);
        }
        String state =
                Objects.requireNonNullElse(((SQLException) failure).getSQLState(), ErrorCode.INTERNAL.sqlState());
        ServerErrorMessage sent = failure instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
        return sent == null
                ? new Problem(state, String.valueOf(failure.getMessage()), null, null, 0)
                : new Problem(
                        state, String.valueOf(sent.getMessage()), sent.getDetail(), sent.getHint(), sent.getPosition());
    }

    /**
     * The offset in the statement that it points at, or else 0.
     *
     * @param added how many characters were sent ahead of the statement
     */
    public int offsetIn(String sql, int added) {
        return sql.offsetByCodePoints(
                0, Math.max(0, Math.min(position - 1 - added, sql.codePointCount(0, sql.length()))));
    }
}
