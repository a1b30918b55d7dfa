package dev.weir.server.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries a server through the death or restart of its PostgreSQL. */
public final class PostgresWatchdog implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PostgresWatchdog.class);
    private static final int INTERVAL_SECONDS = 2;

    private final @Nullable ManagedPostgres managed;
    private final Database database;
    private final CompletableFuture<WeirException> displaced = new CompletableFuture<>();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(new ExecutorThreadFactory("weir-watchdog"));
    private boolean down;

    public PostgresWatchdog(@Nullable ManagedPostgres managed, Database database) {
        this.managed = managed;
        this.database = database;
        timer.scheduleWithFixedDelay(this::check, INTERVAL_SECONDS, INTERVAL_SECONDS, TimeUnit.SECONDS);
    }

    /** Completes if another Weir claimed the database while this one was cut off from it. This one must then stop. */
    public CompletableFuture<WeirException> displaced() {
        return displaced;
    }

    private void check() {
        try {
            if (!database.isClaimed()) {
                if (managed != null) {
                    managed.revive();
                }
                database.claimAgain();
                LOG.info("PostgreSQL is back");
            }
            down = false;
        } catch (WeirException e) {
            if (e.code() == ErrorCode.IN_USE) {
                displaced.complete(e);
            } else if (!down) {
                LOG.warn("PostgreSQL is down", e);
            }
            down = true;
        }
    }

    /** Lets a check that is under way finish, so that nothing is started after this returns. */
    @Override
    public void close() throws InterruptedException {
        timer.shutdown();
        timer.awaitTermination(1, TimeUnit.MINUTES);
    }
}
