package dev.weir.engine.postgres;

import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** Weir's own way into its database. {@code url} is a JDBC URL without credentials. */
public record PostgresAddress(String url, String user, String password) implements Serializable {
    /**
     * Whatever the server or the role has set. Users can create functions and operators in "public", and those must
     * never run with Weir's privileges. Timeouts are meant for applications, whereas a job has to wait for as long as it
     * takes. A commit that a crash undoes would leave a checkpoint ahead of its table. None of this is a startup
     * parameter, since PgBouncer refuses those.
     */
    private static final String SETTINGS = """
            SET statement_timeout = 0; SET search_path = pg_catalog, pg_temp; SET jit = off; SET lock_timeout = 0;
            SET idle_in_transaction_session_timeout = 0; SET idle_session_timeout = 0;
            SET default_transaction_isolation = 'read committed';
            SELECT set_config('transaction_timeout', '0', false) WHERE current_setting('transaction_timeout', true) <> '0';
            SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'""";

    public Properties properties() {
        Properties properties = new Properties();
        PGProperty.USER.set(properties, user);
        PGProperty.PASSWORD.set(properties, password);
        PGProperty.APPLICATION_NAME.set(properties, "weir");
        PGProperty.TCP_KEEP_ALIVE.set(properties, true);
        PGProperty.SOCKET_FACTORY.set(properties, KeepAliveSockets.class.getName());
        return properties;
    }

    /** Bypasses {@code DriverManager}, which does not see a driver that was shipped with a job. */
    public Connection connect() throws SQLException {
        Connection connection = Objects.requireNonNull(new Driver().connect(url, properties()), "not a PostgreSQL URL");
        try {
            Sql.execute(connection, SETTINGS);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    /** Differs wherever the addresses do, without giving the password away. */
    String key() {
        return this + "#" + hashCode();
    }

    /** Host, port and database, without the settings, which may hold a key's password. */
    public String place() {
        return url.replaceFirst("^jdbc:postgresql://", "").replaceFirst("\\?.*", "");
    }

    @Override
    public String toString() {
        return user + "@" + place();
    }
}
