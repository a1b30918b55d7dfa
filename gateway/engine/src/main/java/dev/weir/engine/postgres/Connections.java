package dev.weir.engine.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.postgresql.ds.PGSimpleDataSource;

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
            PGSimpleDataSource postgres = new PGSimpleDataSource();
            postgres.setUrl(address.url());
            postgres.setUser(address.user());
            postgres.setPassword(address.password());
            postgres.setApplicationName("weir");
            postgres.setTcpKeepAlive(true);
            HikariConfig config = new HikariConfig();
            config.setDataSource(postgres);
            config.setPoolName("weir-jobs");
            // Users may create functions and operators in "public"; Weir's statements must never resolve to those.
            config.setConnectionInitSql("SET search_path = pg_catalog, pg_temp; SET jit = off");
            config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
            config.setMaximumPoolSize(MAX_CONNECTIONS);
            config.setMinimumIdle(0);
            config.setIdleTimeout(Duration.ofMinutes(1).toMillis());
            config.setConnectionTimeout(Duration.ofSeconds(10).toMillis());
            config.setInitializationFailTimeout(-1);
            source = new HikariDataSource(config);
        }
    }
}
