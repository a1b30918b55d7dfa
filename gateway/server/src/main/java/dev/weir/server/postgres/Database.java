package dev.weir.server.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.PGProperty;

/** Weir's database, migrated, and claimed so that no other gateway runs its jobs. */
public final class Database implements AutoCloseable {
    private static final long GATEWAY_LOCK = 0x7765697267617465L;
    private static final String LOCK_TIMED_OUT = "55P03";
    private static final String SESSION = "concat(pid, ' ', extract(epoch FROM backend_start))";
    private static final int POOL_SIZE = 32;
    private static final int ANSWER_SECONDS = 30;

    private final PostgresAddress address;

    private final HikariDataSource pool;
    private volatile Connection claim;

    /** The process id and start of the session that last held the claim. */
    private volatile String claimant = "";

    private Database(PostgresAddress address, Connection claim) {
        this.address = address;
        this.claim = claim;
        HikariConfig config = new HikariConfig();
        config.setPoolName("weir-server");
        config.setDataSource(Sql.dataSource(address::connect));
        config.setMinimumIdle(1);
        config.setMaximumPoolSize(POOL_SIZE);
        config.setInitializationFailTimeout(-1);
        pool = new HikariDataSource(config);
    }

    public static Database open(PostgresAddress address) {
        try {
            Database database = new Database(address, address.connect());
            try {
                database.checkServer();
                database.checkSessionsLast();
                database.claim();
                Migrations.apply(database.claim, database.pool);
            } catch (SQLException | RuntimeException e) {
                database.close();
                throw e;
            }
            return database;
        } catch (SQLException e) {
            throw unreachable(address, e);
        }
    }

    /** A pooled connection as Weir's own role. Hand it back with its role and settings as they were. */
    public Connection connect() throws SQLException {
        return pool.getConnection();
    }

    public PostgresAddress address() {
        return address;
    }

    public String name() {
        return PostgresUrl.settingsOf(address).getProperty(PGProperty.PG_DBNAME.getName());
    }

    private void checkServer() throws SQLException {
        int major = claim.getMetaData().getDatabaseMajorVersion();
        if (major < Programs.OLDEST_MAJOR) {
            throw new WeirException(
                    ErrorCode.NOT_SUPPORTED,
                    "Weir needs PostgreSQL %d or later, and this is %d.".formatted(Programs.OLDEST_MAJOR, major));
        }
        String encoding = Sql.text(claim, "SHOW server_encoding").orElseThrow();
        if (!encoding.equals("UTF8")) {
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED,
                            "The database %s is encoded as %s, and Weir needs UTF8.".formatted(name(), encoding))
                    .withHint("Create one with ENCODING 'UTF8' TEMPLATE template0.");
        }
    }

    /** A pooler in transaction mode passes sessions from one client to the next, with their settings and locks. */
    private void checkSessionsLast() throws SQLException {
        try (Connection other = address.connect()) {
            String own = sessionOf(claim);
            if (own.equals(sessionOf(other)) || !own.equals(sessionOf(claim))) {
                throw new WeirException(
                                ErrorCode.NOT_SUPPORTED,
                                "The pooler at " + address.place() + " shares sessions, and Weir needs its own.")
                        .withHint(
                                "Set pool_mode = session for this database or role, or connect to PostgreSQL itself.");
            }
        }
    }

    private static String sessionOf(Connection connection) throws SQLException {
        return Sql.one(
                connection,
                "SELECT " + SESSION + " FROM pg_stat_get_activity(pg_backend_pid())",
                row -> String.valueOf(row.getString(1)));
    }

    /** The claim ends with its connection, as when PostgreSQL restarts. */
    boolean isClaimed() {
        try {
            return claim.isValid(ANSWER_SECONDS);
        } catch (SQLException e) {
            return false;
        }
    }

    void claimAgain() {
        try {
            claim.close();
            claim = address.connect();
            try {
                claim();
            } catch (SQLException | RuntimeException e) {
                claim.close();
                throw e;
            }
        } catch (SQLException e) {
            throw unreachable(address, e);
        }
    }

    /** Waits a little, since PostgreSQL takes a moment to notice that a killed gateway has gone. */
    private void claim() throws SQLException {
        // After a fault of the network, the server may not know yet that this gateway's last session is over.
        Sql.call(
                claim,
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN pg_locks USING (pid)"
                        + " WHERE locktype = 'advisory' AND (classid::bigint << 32 | objid::bigint) = ? AND "
                        + SESSION + " = ?",
                GATEWAY_LOCK,
                claimant);
        try (Statement statement = claim.createStatement()) {
            statement.execute("SET lock_timeout = '2s'; SET tcp_keepalives_idle = 30");
            statement.execute("SELECT pg_advisory_lock(" + GATEWAY_LOCK + ")");
            claimant = sessionOf(claim);
        } catch (SQLException e) {
            if (LOCK_TIMED_OUT.equals(e.getSQLState())) {
                throw new WeirException(
                                ErrorCode.IN_USE, "Another Weir is already running on the database " + name() + ".", e)
                        .withHint("Connect to that one, or stop it first.");
            }
            throw e;
        }
    }

    static WeirException unreachable(PostgresAddress address, SQLException cause) {
        return new WeirException(
                        ErrorCode.UNREACHABLE,
                        "Weir could not use PostgreSQL at " + address.place() + " as " + address.user() + ".",
                        cause)
                .withDetail(cause.getMessage());
    }

    @Override
    public void close() {
        pool.close();
        try {
            claim.close();
        } catch (SQLException e) {
            throw unreachable(address, e);
        }
    }
}
