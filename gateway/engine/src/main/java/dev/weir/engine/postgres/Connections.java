package dev.weir.engine.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import dev.weir.engine.worker.Worker;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The pooled connections of one worker to Weir's database, of which all its jobs together have at most 40.
 *
 * <p>Jobs with class loaders of their own can't use each other's connections, as each has its own pgJDBC. So there is
 * a pool for each class loader, and they share a list of what is open. If 40 tables each keep one idle connection and
 * a 41st has to commit, its pool has one of the others close its own, and tries again a few milliseconds later.
 */
public final class Connections {
    static final int MAX_CONNECTIONS = 40;

    private final Pool pool;

    private Connections(Pool pool) {
        this.pool = pool;
    }

    /** Good until the worker is closed. */
    public static Connections of(Worker worker, PostgresAddress address) {
        Map<AtomicReference<@Nullable Connection>, BooleanSupplier> open =
                worker.share("connections to " + address.key(), HashMap::new);
        return new Connections(worker.shareInClassLoader("pool of " + address.key(), () -> new Pool(address, open)));
    }

    /** A connection in auto-commit mode. Close it soon, and change its settings only with {@code SET LOCAL}. */
    public Connection get() throws SQLException {
        return pool.hikari.getConnection();
    }

    private static final class Pool implements AutoCloseable {
        /** A place for each connection of any pool, empty while it is being opened, with that pool's eviction. */
        private final Map<AtomicReference<@Nullable Connection>, BooleanSupplier> open;

        private final BooleanSupplier eviction = this::evictIdle;
        private final HikariDataSource hikari;

        Pool(PostgresAddress address, Map<AtomicReference<@Nullable Connection>, BooleanSupplier> open) {
            this.open = open;
            HikariConfig config = new HikariConfig();
            config.setDataSource(Sql.dataSource(() -> connect(address)));
            config.setPoolName("weir-jobs");
            config.setMaximumPoolSize(MAX_CONNECTIONS);
            config.setMinimumIdle(0);
            config.setIdleTimeout(Duration.ofMinutes(1).toMillis());
            config.setConnectionTimeout(Duration.ofSeconds(10).toMillis());
            config.setInitializationFailTimeout(-1);
            hikari = new HikariDataSource(config);
        }

        /** HikariCP tries again after a failure, for as long as anyone waits. */
        private Connection connect(PostgresAddress address) throws SQLException {
            AtomicReference<@Nullable Connection> place = reserve();
            try {
                Connection connection = address.connect();
                place.set(connection);
                return connection;
            } catch (SQLException | RuntimeException e) {
                synchronized (open) {
                    open.remove(place);
                }
                throw e;
            }
        }

        private AtomicReference<@Nullable Connection> reserve() throws SQLException {
            synchronized (open) {
                for (var place : List.copyOf(open.keySet())) {
                    Connection connection = place.get();
                    if (connection != null && connection.isClosed()) {
                        open.remove(place);
                    }
                }
                if (open.size() >= MAX_CONNECTIONS) {
                    boolean evicted =
                            open.values().stream().anyMatch(other -> other != eviction && other.getAsBoolean());
                    throw new SQLTransientConnectionException(
                            "This worker's " + MAX_CONNECTIONS + " connections are " + (evicted ? "open." : "in use."));
                }
                AtomicReference<@Nullable Connection> place = new AtomicReference<>();
                open.put(place, eviction);
                return place;
            }
        }

        /** Tells whether there was an idle connection to close. */
        private boolean evictIdle() {
            HikariPoolMXBean connections = hikari.getHikariPoolMXBean();
            boolean anyIdle = connections.getIdleConnections() > 0;
            if (anyIdle) {
                connections.softEvictConnections();
            }
            return anyIdle;
        }

        @Override
        public void close() {
            hikari.close();
            synchronized (open) {
                open.values().removeIf(eviction::equals);
            }
        }
    }
}
