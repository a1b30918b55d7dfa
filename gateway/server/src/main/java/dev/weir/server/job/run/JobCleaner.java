package dev.weir.server.job.run;

import dev.weir.engine.connector.file.CommitFolder;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.sink.TableLayout;
import dev.weir.server.catalog.Store;
import dev.weir.server.cluster.Cluster;
import dev.weir.server.job.storage.ResultTables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.JobID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Clears away the run, work table, catalog row and checkpoints of a job that was never published or is gone. */
public final class JobCleaner {
    private static final Logger LOG = LoggerFactory.getLogger(JobCleaner.class);

    private final Store store;
    private final Cluster cluster;
    private final Supervisor supervisor;
    private final Checkpoints checkpoints;
    private final Set<Long> pending = ConcurrentHashMap.newKeySet();

    public JobCleaner(Store store, Cluster cluster, Supervisor supervisor, Checkpoints checkpoints) {
        this.store = store;
        this.cluster = cluster;
        this.supervisor = supervisor;
        this.checkpoints = checkpoints;
    }

    /** Notes what a crash left behind. No draft may have been started yet. */
    public void findAfterRestart() {
        List<Long> folders = checkpoints.jobIds();
        pending.addAll(store.list("""
                SELECT id FROM weir.jobs WHERE NOT published
                UNION SELECT substring(tablename FROM '^weir_job_(\\d+)$')::bigint FROM pg_tables
                      WHERE schemaname = ? AND tablename ~ '^weir_job_\\d+$'
                UNION (SELECT unnest(?::bigint[]) EXCEPT SELECT id FROM weir.jobs)""", row -> row.getLong(1), TableLayout.WORK_SCHEMA, folders.toArray(Long[]::new)));
    }

    public void later(long id) {
        pending.add(id);
    }

    public void clearPending() {
        for (long id : List.copyOf(pending)) {
            if (pending.remove(id)) {
                clear(id);
            }
        }
    }

    /** Never fails: what can't be cleared now is tried again later. A published job loses only its work table. */
    public void clear(long id) {
        boolean interrupted = Thread.interrupted();
        try {
            // A commit whose answer was lost may have published it after all.
            boolean published = store.first("SELECT FROM weir.jobs WHERE id = ? AND published", row -> true, id)
                    .isPresent();
            if (!published) {
                supervisor.stop(id);
                endRun(id);
            }
            TableName work = TableLayout.workTable(id);
            store.runWithoutSync(transaction -> {
                Sql.update(transaction, "DELETE FROM weir.jobs WHERE id = ? AND NOT published", id);
                ResultTables.dropWork(transaction, work);
                TableOwner.releaseUnused(transaction);
            });
            if (!published) {
                checkpoints.delete(id);
            }
        } catch (WeirException | IOException e) {
            LOG.info("What is left of job {} will be cleared away later", id, e);
            pending.add(id);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void endRun(long id) throws IOException {
        String flinkJob = "SELECT flink_job FROM weir.jobs WHERE id = ? AND flink_job IS NOT NULL";
        store.first(flinkJob, row -> JobID.fromHexString(row.getString(1)), id).ifPresent(cluster::cancelOrphan);
        // An INSERT may have died between its commit and the moving of its last file.
        String folders =
                "SELECT delivery_folder, delivery_id FROM weir.jobs WHERE id = ? AND delivery_folder IS NOT NULL";
        for (var folder : store.list(folders, row -> Map.entry(row.getString(1), row.getObject(2, UUID.class)), id)) {
            CommitFolder.settle(Path.of(folder.getKey()), folder.getValue());
        }
    }
}
