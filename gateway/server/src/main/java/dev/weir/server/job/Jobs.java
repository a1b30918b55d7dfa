package dev.weir.server.job;

import dev.weir.engine.JobContext;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Connections;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.Extent;
import dev.weir.server.catalog.Store;
import dev.weir.server.cluster.Cluster;
import dev.weir.server.cluster.Waiting;
import dev.weir.server.job.history.Rebuilder;
import dev.weir.server.job.history.Reconciler;
import dev.weir.server.job.run.Checkpoints;
import dev.weir.server.job.run.Drafts;
import dev.weir.server.job.run.Flusher;
import dev.weir.server.job.run.JobCleaner;
import dev.weir.server.job.run.Launcher;
import dev.weir.server.job.run.StreamedRows;
import dev.weir.server.job.run.Supervisor;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.job.storage.JobRows;
import dev.weir.server.job.storage.ResultTables;
import dev.weir.server.planning.PreparedJob;
import dev.weir.server.planning.StoredQueries;
import dev.weir.server.planning.StoredQuery;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.function.Supplier;
import org.apache.flink.core.fs.Path;
import org.apache.flink.shaded.guava33.com.google.common.util.concurrent.Striped;

/**
 * Everything that statements do with jobs. Calls block, return their notices, and fail only with a {@code
 * WeirException}. Interrupting the calling thread cancels a call and leaves nothing half done. Callers check who may
 * act on a job.
 */
public final class Jobs implements AutoCloseable {
    private static final Duration LAST_CHECKPOINT = Duration.ofSeconds(30);

    private final Store store;
    private final Cluster cluster;
    private final Launcher launcher;
    private final Supervisor supervisor;
    private final JobCleaner cleaner;
    private final Flusher flusher;
    private final JobCreator creator;
    private final Rebuilder rebuilder;
    private final Reconciler reconciler;
    private final Housekeeping housekeeping;
    private final Striped<Lock> names = Striped.lazyWeakLock(1 << 24);

    public Jobs(PostgresAddress postgres, Cluster cluster, StoredQueries queries) {
        this.cluster = cluster;
        // Not the pool of the sessions: on an embedded cluster, this is the one that the jobs themselves use.
        store = new Store(Connections.of(cluster.worker(), postgres)::get);
        String installation = store.first("SELECT id::text FROM weir.installation", row -> row.getString(1))
                .orElseThrow();
        Checkpoints checkpoints = new Checkpoints(new Path(cluster.checkpointRoot(), installation));
        launcher = new Launcher(postgres, store, cluster, checkpoints, queries);
        supervisor = new Supervisor(store, launcher);
        cleaner = new JobCleaner(store, cluster, supervisor, checkpoints);
        flusher = new Flusher(store, supervisor);
        Drafts drafts = new Drafts(store, launcher, supervisor, cleaner);
        creator = new JobCreator(store, drafts);
        rebuilder = new Rebuilder(store, drafts, flusher, cleaner);
        reconciler = new Reconciler(store, drafts);
        housekeeping = new Housekeeping(store, supervisor, checkpoints, cleaner);
    }

    /** Call before any statement. In the background, clears away what a crash left and starts the jobs that were running. */
    public void resumeAll() {
        cleaner.findAfterRestart();
        list().stream().filter(job -> job.state().equals(JobInfo.RUNNING)).forEach(job -> supervisor.resume(job.id()));
        housekeeping.start(this::reconcile, this::followCatalog);
    }

    /** A failover can undo a statement that has started or stopped a job, and then the catalog is right. */
    private void followCatalog() {
        for (JobRows.Mismatch suspect : mismatches()) {
            Lock lock = names.get(suspect.name());
            // A statement that is under way has good reason for it.
            if (lock.tryLock()) {
                try {
                    if (mismatches().contains(suspect)) {
                        supervisor.stop(suspect.id());
                        if (suspect.published()) {
                            supervisor.resume(suspect.id());
                        } else {
                            cleaner.later(suspect.id());
                        }
                    }
                } finally {
                    lock.unlock();
                }
            }
        }
    }

    private List<JobRows.Mismatch> mismatches() {
        List<Long> running = supervisor.ids();
        return store.get(connection -> JobRows.mismatches(connection, running));
    }

    public List<JobInfo> list() {
        return store.get(JobRows::list);
    }

    public Optional<JobInfo> find(TableName name) {
        return store.get(connection -> JobRows.find(connection, name));
    }

    public List<String> create(JobDefinition table) {
        return exclusively(table.name(), () -> {
            if (find(table.name()).isPresent()) {
                throw new WeirException(ErrorCode.DUPLICATE_TABLE, "A table named " + table.name() + " already exists.")
                        .withHint("Drop it first, or change its query with ALTER MATERIALIZED TABLE … AS.")
                        .near(table.name().name());
            }
            return creator.create(table);
        });
    }

    public List<String> alterAs(JobDefinition table) {
        return exclusively(table.name(), () -> rebuilder.rebuild(materialized(table.name()), table));
    }

    public List<String> insert(JobDefinition insert) {
        return exclusively(insert.name(), () -> creator.insert(insert, find(insert.name())));
    }

    /** @param planner plans the query in its client's session, and again if a run has to be repeated */
    public ScratchResult query(StoredQuery query, Supplier<PreparedJob> planner) {
        return creator.query(query, planner, housekeeping::clearSoon);
    }

    /** Starts a query whose changes go to a client. */
    public StreamedRows stream(PreparedJob query, String role) {
        return new StreamedRows(cluster, query, "SELECT by " + role);
    }

    /** The plan that a job would get now, with the privileges of this role. */
    public String explain(JobInfo job, String role) {
        JobDefinition own = job.definition();
        StoredQuery asRole =
                new StoredQuery(own.query().sql(), role, own.query().settings());
        try (Launcher.Plan plan =
                launcher.plan(JobContext.NO_JOB, job.kind(), own.withQuery(asRole), new Extent.AsDeclared())) {
            return plan.prepared().explain();
        }
    }

    /** Ends the job and forgets it. A materialized table goes too; an {@code INSERT}'s target stays. */
    public void drop(TableName name) {
        exclusively(name, () -> {
            JobInfo job = existing(name);
            if (!job.materialized()) {
                flusher.flushBriefly(job);
            }
            store.run(transaction -> {
                JobRows.lock(transaction, job.id());
                if (job.materialized() && ResultTables.isInPlace(transaction, job)) {
                    ResultTables.drop(transaction, name);
                }
                JobRows.unpublish(transaction, job.id());
            });
            cleaner.clear(job.id());
            return job;
        });
    }

    public void suspend(TableName name) {
        exclusively(name, () -> {
            JobInfo job = live(name);
            supervisor.find(job.id()).ifPresent(running -> Waiting.atMost(LAST_CHECKPOINT, running.checkpoint()));
            supervisor.stop(job.id());
            try {
                store.run(transaction -> JobRows.setState(
                        transaction, job.id(), JobInfo.SUSPENDED, "The job is suspended, until it is resumed.", null));
            } catch (WeirException e) {
                if (job.state().equals(JobInfo.RUNNING)) {
                    supervisor.resume(job.id());
                }
                throw e;
            }
            return job;
        });
    }

    /** @param settings Flink settings to change from now on, such as {@code parallelism.default} */
    public void resume(TableName name, Map<String, String> settings) {
        exclusively(name, () -> {
            JobInfo job = live(name);
            if (!job.state().equals(JobInfo.RUNNING) || !settings.isEmpty()) {
                supervisor.stop(job.id());
                store.run(transaction -> {
                    JobRows.changeSettings(transaction, job.id(), settings);
                    JobRows.setState(transaction, job.id(), JobInfo.RUNNING, "The job is starting.", null);
                });
                supervisor.resume(job.id()).awaitStart();
            }
            return job;
        });
    }

    public List<String> refresh(TableName name) {
        JobInfo job = materialized(name);
        if (job.state().equals(JobInfo.RUNNING)) {
            flush(name);
        }
        return reconcile(name);
    }

    private List<String> reconcile(TableName name) {
        return exclusively(name, () -> reconciler.refresh(materialized(name)));
    }

    public void flush(TableName name) {
        flusher.flush(existing(name).id(), name.toString());
    }

    /** @param time as PostgreSQL reads a timestamp; without an offset, in the job's time zone */
    public void advance(TableName name, String time) {
        flusher.advance(existing(name), time);
    }

    private JobInfo existing(TableName name) {
        return find(name)
                .orElseThrow(() -> new WeirException(
                                ErrorCode.UNDEFINED_TABLE, "There is no materialized table or job named " + name + ".")
                        .near(name.name()));
    }

    private JobInfo materialized(TableName name) {
        JobInfo job = existing(name);
        if (!job.materialized()) {
            throw new WeirException(ErrorCode.WRONG_OBJECT_TYPE, name + " is not a materialized table.");
        }
        return job;
    }

    private JobInfo live(TableName name) {
        JobInfo job = existing(name);
        if (job.state().equals(JobInfo.FINISHED)) {
            throw new WeirException(
                            ErrorCode.WRONG_STATE,
                            name + " has read all its input, so there is no job to suspend or resume.")
                    .withHint(job.materialized() ? "REFRESH reads the input again." : null);
        }
        return job;
    }

    /** One statement at a time changes the job of each name. */
    private <T> T exclusively(TableName name, Supplier<T> statement) {
        Lock lock = names.get(name);
        Waiting.until(lock::lockInterruptibly);
        try {
            return statement.get();
        } finally {
            lock.unlock();
        }
    }

    /** Stops the running jobs, which the next start resumes. */
    @Override
    public void close() {
        housekeeping.close();
        supervisor.close();
    }
}
