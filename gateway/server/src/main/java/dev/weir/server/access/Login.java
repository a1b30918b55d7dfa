package dev.weir.server.access;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresErrors;
import java.net.InetAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * A role's way into PostgreSQL on behalf of a client over HTTP. It also keeps the client's session from outliving the
 * role's right to log in. A password may change, expire or be held by another system, so the only way to know is to log
 * in again.
 */
public final class Login {
    /** The driver holds a whole result in memory, and gives the connection up at this size. */
    public static final int MAX_RESULT_MEGABYTES = 64;

    /** A login takes some milliseconds, which is too long for each of a client's polls. */
    private static final Duration POLLS_TRUSTED_FOR = Duration.ofSeconds(1);

    /** Where PostgreSQL applies the connection limits of a role and of a database, having accepted the password. */
    private static final Set<String> LIMIT_ROUTINES = Set.of("InitializeSessionUserId", "CheckMyDatabase");

    private final String url;
    private final boolean needsPassword;
    private final Credentials credentials;
    private volatile long triedAt = System.nanoTime();
    private volatile boolean ended;

    /** @param host where the client's port listens. PostgreSQL sees the login come from Weir's address, and may trust that. */
    public Login(String url, InetAddress host, Credentials credentials) {
        this.url = url;
        needsPassword = !host.isLoopbackAddress();
        this.credentials = credentials;
    }

    /** The role's own connection. */
    public Connection connect(Map<PGProperty, String> settings) throws SQLException {
        if (credentials.role().isEmpty() || credentials.role().contains("\0")) {
            throw Credentials.refusal();
        }
        try {
            return logIn(settings);
        } catch (SQLException e) {
            if (String.valueOf(e.getMessage()).contains(PGProperty.REQUIRE_AUTH.getName())) {
                throw new WeirException(
                                ErrorCode.NOT_AUTHENTICATED,
                                "This port is open to other machines, and PostgreSQL would let the role in without a password.")
                        .withHint("Have pg_hba.conf ask for a password from Weir's address.");
            }
            throw e;
        }
    }

    private Connection logIn(Map<PGProperty, String> settings) throws SQLException {
        Properties login = new Properties();
        PGProperty.USER.set(login, credentials.role());
        PGProperty.PASSWORD.set(login, credentials.password());
        PGProperty.REQUIRE_AUTH.set(login, needsPassword ? "!none" : null);
        PGProperty.MAX_RESULT_BUFFER.set(login, MAX_RESULT_MEGABYTES + "M");
        settings.forEach((property, value) -> property.set(login, value));
        return Objects.requireNonNull(new Driver().connect(url, login));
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

    /** Whether a login failed for who asked, and not for the state of the server. */
    public static boolean isRefusal(SQLException error) {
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
            logIn(Map.of()).close();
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
