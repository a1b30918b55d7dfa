package dev.weir.server.job.run;

import dev.weir.engine.JobContext;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.reader.Extent;
import dev.weir.engine.reader.StreamRead.TimeKind;
import dev.weir.engine.sink.EventClock;
import dev.weir.engine.sink.JobRun;
import dev.weir.engine.sink.PostgresSink;
import dev.weir.engine.sink.SinkTarget;
import dev.weir.planner.JobRequest;
import dev.weir.planner.PlannedJob;
import dev.weir.server.access.Role;
import dev.weir.server.catalog.Store;
import dev.weir.server.cluster.Cluster;
import dev.weir.server.cluster.ClusterJob;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.job.storage.JobKind;
import dev.weir.server.job.storage.JobRows;
import dev.weir.server.job.storage.Layouts;
import dev.weir.server.planning.PreparedJob;
import dev.weir.server.planning.StoredQueries;
import java.time.Duration;
import java.util.Optional;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.jspecify.annotations.Nullable;

/** Has a job planned, and starts one run of it on the cluster. */
public record Launcher(
        PostgresAddress postgres, Store store, Cluster cluster, Checkpoints checkpoints, StoredQueries queries) {
    /** Sources report a backlog while they catch up, and while they are quiet. */
    private static final Duration BACKLOG_INTERVAL = Duration.ofSeconds(15);

    /** A job's plan, and what it was made for. It can be launched once. */
    public record Plan(long id, JobKind kind, JobDefinition definition, Extent extent, PreparedJob prepared)
            implements AutoCloseable {
        public PlannedJob job() {
            return prepared.job();
        }

        @Override
        public void close() {
            prepared.close();
        }
    }

    /** Plans a job from its stored text, as each later start will, so that the first run is like all others. */
    public Plan plan(long id, JobKind kind, JobDefinition job, Extent extent) {
        return plan(id, kind, job, extent, null);
    }

    /** Plans a live job as it was first planned, so that its operators match its checkpoint. */
    Plan planAgain(JobInfo job, Extent extent) {
        String storedPlan = store.get(connection -> JobRows.storedPlan(connection, job.id()))
                .orElse(null);
        return plan(job.id(), job.kind(), job.definition(), extent, storedPlan);
    }

    private Plan plan(long id, JobKind kind, JobDefinition job, Extent extent, @Nullable String storedPlan) {
        long owner = Role.oidOf(store, job.query().owner());
        JobContext context = new JobContext(kind.isDurable() ? id : JobContext.NO_JOB, owner, postgres, job.zone());
        JobRequest request = new JobRequest(kind.purpose(), context, extent, job.options(), storedPlan);
        return new Plan(id, kind, job, extent, queries.plan(job.query(), owner, request));
    }

    StateBackends.Choice backendFor(Plan plan) {
        return new StateBackends(store, cluster).choose(plan);
    }

    ClusterJob launch(Plan plan) {
        return launch(plan, backendFor(plan));
    }

    /** Fences off and ends any earlier run. A live job goes on from its latest checkpoint. */
    ClusterJob launch(Plan plan, StateBackends.Choice backend) {
        PlannedJob job = plan.job();
        JobRows.Run run = beginRun(plan.id(), job.isLive());
        Optional<Path> checkpoint = Optional.empty();
        if (job.isLive() && run.orphan() != null) {
            checkpoint =
                    store.get(connection -> JobRows.find(connection, plan.id())).flatMap(checkpoints::prepareRestore);
            store.run(transaction -> JobRows.recordInputs(transaction, plan.id(), job));
        }
        SinkTarget target = new SinkTarget(
                new JobRun(
                        postgres,
                        plan.id(),
                        run.number(),
                        plan.definition().name().toString()),
                Layouts.of(plan.kind(), job.shape()),
                job.isLive(),
                job.setsBadRowsAside(),
                job.firing(),
                new EventClock(plan.definition().zone(), job.timeKind() == TimeKind.INSTANT),
                job.target());
        Configuration settings = settingsOf(plan, backend.type());
        StreamGraph graph = job.build((rows, ledger) -> {
            ledger.getExecutionEnvironment().configure(settings);
            PostgresSink.attach(target, rows, ledger);
        });
        checkpoint.ifPresent(path -> CheckpointUpgrade.convert(path, graph, plan));
        graph.setJobId(run.flinkJob());
        graph.setJobName(target.run().name());
        graph.setSavepointRestoreSettings(checkpoint
                .map(path -> SavepointRestoreSettings.forPath(path.toString(), false, RecoveryClaimMode.CLAIM))
                .orElse(SavepointRestoreSettings.none()));
        return cluster.submit(graph, plan.prepared().jars());
    }

    private JobRows.Run beginRun(long id, boolean live) {
        JobRows.Run run = store.commitWithoutSync(transaction -> JobRows.beginRun(transaction, id));
        if (run.orphan() != null) {
            cluster.cancelOrphan(run.orphan());
        }
        Store.Work record = transaction -> JobRows.recordFlinkJob(transaction, id, run.flinkJob());
        if (live) {
            store.run(record);
        } else {
            store.runWithoutSync(record);
        }
        return run;
    }

    private Configuration settingsOf(Plan plan, String backend) {
        // Weir restarts jobs itself, since it can tell a passing fault from a lasting one and show it.
        Configuration settings = new Configuration()
                .set(RestartStrategyOptions.RESTART_STRATEGY, "none")
                .set(StateBackendOptions.STATE_BACKEND, backend);
        if (!plan.job().isLive()) {
            return settings;
        }
        if (plan.kind() == JobKind.TABLE || plan.job().target() != null) {
            // Each barrier flushes the buffers anyway, and the threads that do so by the clock add to an idle job's
            // cost.
            settings.set(ExecutionOptions.BUFFER_TIMEOUT, Duration.ofMillis(200));
        }
        Duration freshness = plan.definition().freshness();
        return settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, freshness)
                .set(
                        CheckpointingOptions.CHECKPOINTING_INTERVAL_DURING_BACKLOG,
                        freshness.compareTo(BACKLOG_INTERVAL) > 0 ? freshness : BACKLOG_INTERVAL)
                .set(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE)
                // A barrier that overtook rows would commit progress ahead of its results.
                .set(CheckpointingOptions.ENABLE_UNALIGNED, false)
                .set(CheckpointingOptions.MAX_CONCURRENT_CHECKPOINTS, 1)
                .set(CheckpointingOptions.MAX_RETAINED_CHECKPOINTS, 1)
                .set(CheckpointingOptions.INCREMENTAL_CHECKPOINTS, true)
                .set(CheckpointingOptions.FILE_MERGING_ENABLED, false)
                .set(CheckpointingOptions.CHECKPOINT_STORAGE, "filesystem")
                .set(
                        CheckpointingOptions.CHECKPOINTS_DIRECTORY,
                        checkpoints.folderOf(plan.id()).toString())
                .set(CheckpointingOptions.CREATE_CHECKPOINT_SUB_DIR, false)
                .set(
                        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
                        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    }
}
