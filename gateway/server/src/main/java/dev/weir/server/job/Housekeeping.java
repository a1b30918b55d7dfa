package dev.weir.server.job;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.history.Reconciler;
import dev.weir.server.job.run.Checkpoints;
import dev.weir.server.job.run.JobCleaner;
import dev.weir.server.job.run.Supervisor;
import dev.weir.server.streams.RetentionSweep;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.flink.util.ExecutorUtils;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The work that happens by the clock. */
final class Housekeeping implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);
    private static final String FAILED_REFRESH = "The scheduled REFRESH failed: ";

    private static final String FORGET_OLD_QUERIES =
            "DELETE FROM weir.jobs WHERE kind = 'query' AND published AND created_at < now() - interval '7 days'";

    private record Scheduled(long id, TableName name, Duration every, long millisSinceLast) {}

    private final Store store;
    private final Supervisor supervisor;
    private final Checkpoints checkpoints;
    private final JobCleaner cleaner;
    private final ScheduledExecutorService timer =
            Executors.newScheduledThreadPool(3, new ExecutorThreadFactory("weir-housekeeping"));
    private final Map<Long, Instant> retryAt = new HashMap<>();

    Housekeeping(Store store, Supervisor supervisor, Checkpoints checkpoints, JobCleaner cleaner) {
        this.store = store;
        this.supervisor = supervisor;
        this.checkpoints = checkpoints;
        this.cleaner = cleaner;
    }

    void start(Consumer<TableName> refresh, Runnable followCatalog) {
        every(5, 5, followCatalog);
        every(0, 10, cleaner::clearPending);
        every(1, 1, () -> reconcileDue(refresh));
        every(10, 10, this::measureState);
        every(
                10,
                60,
                () -> store.get(connection -> {
                    RetentionSweep.run(connection);
                    TableOwner.releaseUnused(connection);
                    return true;
                }));
        every(10, 3600, () -> store.run(transaction -> Sql.update(transaction, FORGET_OLD_QUERIES)));
    }

    /** In the background, since dropping a table waits for whoever still reads it. */
    void clearSoon(long id) {
        cleaner.later(id);
        try {
            timer.execute(cleaner::clearPending);
        } catch (RejectedExecutionException e) {
            LOG.debug("Job {} will be cleared away at the next start", id, e);
        }
    }

    private void every(long firstSeconds, long seconds, Runnable task) {
        timer.scheduleWithFixedDelay(
                () -> {
                    try {
                        task.run();
                    } catch (RuntimeException e) {
                        LOG.info("Housekeeping failed, and will be tried again", e);
                    }
                },
                firstSeconds,
                seconds,
                TimeUnit.SECONDS);
    }

    private void reconcileDue(Consumer<TableName> refresh) {
        List<Scheduled> tables = store.list(
                """
                SELECT id, schema_name, table_name, options ->> ?, extract(epoch FROM now() - coalesce(reconciled_at, created_at)) * 1000
                FROM weir.jobs WHERE published AND kind = 'table' AND state IN ('running', 'finished') AND options ->> ? IS NOT NULL""",
                row -> new Scheduled(
                        row.getLong(1),
                        new TableName(row.getString(2), row.getString(3)),
                        Reconciler.scheduleOf(Map.of(Reconciler.EVERY, row.getString(4)))
                                .orElseThrow(),
                        (long) row.getDouble(5)),
                Reconciler.EVERY,
                Reconciler.EVERY);
        retryAt.values().removeIf(Instant.now()::isAfter);
        for (Scheduled table : tables) {
            if (table.millisSinceLast() >= table.every().toMillis() && !retryAt.containsKey(table.id())) {
                reconcile(table, refresh);
            }
        }
    }

    private void reconcile(Scheduled table, Consumer<TableName> refresh) {
        try {
            refresh.accept(table.name());
        } catch (WeirException e) {
            LOG.warn("The scheduled REFRESH of {} failed", table.name(), e);
            retryAt.put(table.id(), Instant.now().plus(table.every()));
            store.run(transaction -> Sql.update(
                    transaction,
                    "UPDATE weir.jobs SET reconcile_error = ? WHERE id = ?",
                    FAILED_REFRESH + e.getMessage(),
                    table.id()));
        }
    }

    private void measureState() {
        for (long id : supervisor.ids()) {
            long bytes = checkpoints.bytesOf(id);
            store.runWithoutSync(transaction -> Sql.update(
                    transaction,
                    "UPDATE weir.jobs SET checkpoint_bytes = ? WHERE id = (SELECT id FROM weir.jobs WHERE id = ? AND checkpoint_bytes <> ? FOR NO KEY UPDATE SKIP LOCKED)",
                    bytes,
                    id,
                    bytes));
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
        ExecutorUtils.gracefulShutdown(30, TimeUnit.SECONDS, timer);
        cleaner.clearPending();
    }
}
