package dev.weir.server.access;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresErrors;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * Keeps a session over HTTP from outliving its role's right to log in. A password may change, expire or be held by
 * another system, so the only way to know is to log in again.
 */
public final class Login {
    @FunctionalInterface
    public interface Opener {
        Connection open() throws SQLException;
    }

    /** A login takes some milliseconds, which is too long for each of a client's polls. */
    private static final Duration POLLS_TRUSTED_FOR = Duration.ofSeconds(1);

    /** Where PostgreSQL applies the connection limits of a role and of a database, having accepted the password. */
    private static final Set<String> LIMIT_ROUTINES = Set.of("InitializeSessionUserId", "CheckMyDatabase");

    private final Opener opener;
    private volatile long triedAt = System.nanoTime();
    private volatile boolean ended;

    /** The caller has just logged in in this way. */
    public Login(Opener opener) {
        this.opener = opener;
    }

    /** Before a statement. Fails unless PostgreSQL accepts the credentials now. */
    public void confirm() {
        try {
            attempt();
        } catch (SQLException e) {
            throw PostgresErrors.translate(e);
        }
        if (ended) {
            throw signedOut();
        }
    }

    /** Before a poll. While PostgreSQL is away, a client can still fetch what it has, or cancel. */
    public boolean hasEnded() {
        try {
            if (System.nanoTime() - triedAt > POLLS_TRUSTED_FOR.toNanos()) {
                attempt();
            }
        } catch (SQLException unanswered) {
            return ended;
        }
        return ended;
    }

    public static WeirException signedOut() {
        return new WeirException(
                ErrorCode.NOT_AUTHENTICATED,
                "The session has ended, because PostgreSQL no longer accepts its role and password.");
    }

    /**
     * The driver's {@code requireAuth} for logins on behalf of the clients of a port. PostgreSQL sees them come from
     * Weir's address, and may trust that.
     */
    public static @Nullable String methodsFor(InetSocketAddress port) {
        return port.getAddress().isLoopbackAddress() ? null : "!none";
    }

    /** Fails in plain words if a login was turned down because of {@link #methodsFor}. */
    public static void checkPasswordWasAsked(SQLException error) {
        if (String.valueOf(error.getMessage()).contains(PGProperty.REQUIRE_AUTH.getName())) {
            throw new WeirException(
                            ErrorCode.NOT_AUTHENTICATED,
                            "This port is open to other machines, and PostgreSQL would let the role in without a password.")
                    .withHint("Have pg_hba.conf ask for a password from Weir's address.");
        }
    }

    /** Whether a login failed for who asked, and not for the state of the server. */
    static boolean isRefusal(SQLException error) {
        String state = Objects.requireNonNullElse(error.getSQLState(), "");
        // The driver itself answers 08004 when a password is wanted and is empty.
        return state.startsWith("28") || state.equals("08004");
    }

    private void attempt() throws SQLException {
        if (ended) {
            return;
        }
        triedAt = System.nanoTime();
        try {
            opener.open().close();
        } catch (SQLException e) {
            if (isRefusal(e) || ErrorCode.PERMISSION_DENIED.sqlState().equals(e.getSQLState())) {
                ended = true;
            } else if (!isOverALimit(e)) {
                throw e;
            }
        }
    }

    private static boolean isOverALimit(SQLException error) {
        ServerErrorMessage server = error instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
        return server != null
                && ErrorCode.TOO_MANY_CONNECTIONS.sqlState().equals(error.getSQLState())
                && LIMIT_ROUTINES.contains(String.valueOf(server.getRoutine()));
    }
}
