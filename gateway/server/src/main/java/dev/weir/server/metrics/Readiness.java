package dev.weir.server.metrics;

import dev.weir.engine.postgres.PostgresAddress;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** Whether PostgreSQL takes new connections. Anyone may ask, so one answer serves everybody for a second. */
public final class Readiness {
    private static final Duration ANSWER_LASTS = Duration.ofSeconds(1);
    private static final int TIMEOUT_SECONDS = 5;

    private final PostgresAddress postgres;
    private long expiresAt = System.nanoTime();
    private boolean ready;

    public Readiness(PostgresAddress postgres) {
        this.postgres = postgres;
    }

    public synchronized boolean isReady() {
        if (System.nanoTime() - expiresAt >= 0) {
            ready = connects();
            expiresAt = System.nanoTime() + ANSWER_LASTS.toNanos();
        }
        return ready;
    }

    private boolean connects() {
        Properties properties = postgres.properties();
        PGProperty.CONNECT_TIMEOUT.set(properties, TIMEOUT_SECONDS);
        PGProperty.SOCKET_TIMEOUT.set(properties, TIMEOUT_SECONDS);
        try (Connection connection = new Driver().connect(postgres.url(), properties)) {
            return connection != null;
        } catch (SQLException e) {
            return false;
        }
    }
}
