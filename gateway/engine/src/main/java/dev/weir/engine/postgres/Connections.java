package dev.weir.engine.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A share in the pool that all jobs in this JVM use. The pool closes with its last share, so a worker keeps no
 * thread or class of a job that has ended.
 */
public final class Connections implements AutoCloseable {
    private static final int MAX_CONNECTIONS = 40;
    private static final Map<PostgresAddress, Pool> POOLS = new HashMap<>();

    private final PostgresAddress address;
    private final Pool pool;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Connections(PostgresAddress address, Pool pool) {
        this.address = address;
        this.pool = pool;
    }

    public static Connections open(PostgresAddress address) {
        synchronized (POOLS) {
            Pool pool = POOLS.computeIfAbsent(address, Pool::new);
            pool.shares++;
            return new Connections(address, pool);
        }
    }

    /** A connection in auto-commit mode. Close it soon, and change its settings only with {@code SET LOCAL}. */
    public Connection get() throws SQLException {
        return pool.source.getConnection();
    }

    @Override
    public void close() {
        synchronized (POOLS) {
            if (closed.compareAndSet(false, true) && --pool.shares == 0) {
                POOLS.remove(address);
                pool.source.close();
            }
        }
    }

    private static final class Pool {
        private final HikariDataSource source;
        private int shares;

        Pool(PostgresAddress address) {
            HikariConfig config = new HikariConfig();
            config.setDataSource(address.dataSource());
            config.setPoolName("weir-jobs");
            config.setMaximumPoolSize(MAX_CONNECTIONS);
            config.setMinimumIdle(0);
            config.setIdleTimeout(Duration.ofMinutes(1).toMillis());
            config.setConnectionTimeout(Duration.ofSeconds(10).toMillis());
            config.setInitializationFailTimeout(-1);
            source = new HikariDataSource(config);
        }
    }
}
