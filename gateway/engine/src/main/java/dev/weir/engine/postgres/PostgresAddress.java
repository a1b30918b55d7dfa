package dev.weir.engine.postgres;

import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import org.postgresql.Driver;

/** Weir's own way into its database. {@code url} is a JDBC URL without credentials. */
public record PostgresAddress(String url, String user, String password) implements Serializable {
    public Properties properties() {
        Properties properties = new Properties();
        properties.setProperty("user", user);
        properties.setProperty("password", password);
        properties.setProperty("ApplicationName", "weir");
        // Users can create functions and operators in public, and those must never run with Weir's privileges.
        properties.setProperty("currentSchema", "pg_catalog");
        return properties;
    }

    /** Bypasses {@code DriverManager}, which does not see a driver that was shipped with a job. */
    public Connection connect() throws SQLException {
        return Objects.requireNonNull(new Driver().connect(url, properties()), "not a PostgreSQL URL");
    }

    @Override
    public String toString() {
        return user + "@" + url;
    }
}
