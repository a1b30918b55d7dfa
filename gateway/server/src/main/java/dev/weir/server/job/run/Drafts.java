package dev.weir.server.job.run;

import dev.weir.engine.connector.postgres.StoredConnector;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.reader.Extent;
import dev.weir.engine.reader.StreamDefinition;
import dev.weir.engine.sink.TableLayout;
import dev.weir.planner.PlannedJob;
import dev.weir.server.catalog.Store;
import dev.weir.server.cluster.ClusterJob;
import dev.weir.server.cluster.JobFailures;
import dev.weir.server.cluster.Waiting;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobKind;
import dev.weir.server.job.storage.JobRows;
import dev.weir.server.job.storage.Layouts;
import dev.weir.server.job.storage.ResultTables;
import dev.weir.server.job.storage.Tally;
import dev.weir.server.planning.PreparedJob;
import dev.weir.server.planning.StoredQuery;
import dev.weir.server.streams.StoredStreams;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts every job as a draft that nobody sees, and that leaves nothing behind unless it is kept. */
public final class Drafts {
    private static final Logger LOG = LoggerFactory.getLogger(Drafts.class);
    /** Each holds a connection or two while it runs. Further statements wait their turn. */
    private static final int MAX_READING_ONCE = 12;

    private static final int ATTEMPTS = 3;
    private static final Duration HEAP_WATCH = Duration.ofMillis(20);

    private final Store store;
    private final Launcher launcher;
    private final Supervisor supervisor;
    private final JobCleaner cleaner;
    private final Semaphore readingOnce = new Semaphore(MAX_READING_ONCE, true);

    public Drafts(Store store, Launcher launcher, Supervisor supervisor, JobCleaner cleaner) {
        this.store = store;
        this.launcher = launcher;
        this.supervisor = supervisor;
        this.cleaner = cleaner;
    }

    /** Only plans; nothing is stored until {@link Draft#run}. */
    public Draft plan(JobKind kind, JobDefinition definition, Extent extent) {
        long id = store.get(JobRows::nextId);
        return new Draft(() -> launcher.plan(id, kind, definition, extent));
    }

    /** @param planner plans the query in its client's session, where the temporary views are */
    public Draft planQuery(StoredQuery query, Supplier<PreparedJob> planner) {
        long id = store.get(JobRows::nextId);
        var definition = new JobDefinition(
                new TableName("public", "query " + id), query, Map.of(), JobDefinition.DEFAULT_FRESHNESS);
        return new Draft(
                () -> new Launcher.Plan(id, JobKind.QUERY, definition, new Extent.PresentRows(), planner.get()));
    }

    public final class Draft implements AutoCloseable {
        private final Launcher.Plan plan;
        private final Supplier<Launcher.Plan> planner;
        private boolean disposable;

        private Draft(Supplier<Launcher.Plan> planner) {
            this.planner = planner;
            plan = planner.get();
        }

        public long id() {
            return plan.id();
        }

        public JobKind kind() {
            return plan.kind();
        }

        public JobDefinition definition() {
            return plan.definition();
        }

        public PlannedJob job() {
            return plan.job();
        }

        public Optional<String> timeColumn(TableName input) {
            return plan.prepared().timeColumn(input);
        }

        public TableName work() {
            return TableLayout.workTable(id());
        }

        public TableLayout layout() {
            return Objects.requireNonNull(Layouts.of(plan.kind(), job().shape()));
        }

        /** Returns when a job that reads once has filled its work table and a table's key is built, or when a live one is going. */
        public void run() {
            record(Layouts.of(plan.kind(), job().shape()));
            if (job().isLive()) {
                supervisor.start(plan).awaitStart();
                return;
            }
            Waiting.until(readingOnce::acquire);
            try {
                runToEnd();
            } finally {
                readingOnce.release();
            }
            if (kind() == JobKind.TABLE) {
                store.runWithoutSync(transaction -> ResultTables.addKey(transaction, work(), layout()));
            }
        }

        /**
         * Makes the job visible, in one transaction with {@code changes}, and returns its notices.
         *
         * @param changes must lock the job before they touch its work table
         */
        public List<String> publish(Store.Work changes) {
            Tally tally = store.commit(transaction -> {
                checkIntact(transaction);
                changes.run(transaction);
                JobRows.publish(transaction, id());
                return Tally.of(transaction, id());
            });
            keep();
            return job().isLive()
                    ? tally.notices()
                    : tally.report(definition().name().toString());
        }

        private void record(@Nullable TableLayout layout) {
            disposable = true;
            store.runWithoutSync(transaction -> {
                if (layout != null) {
                    if (plan.kind() != JobKind.QUERY) {
                        TableOwner.prepareFor(transaction, definition().query().owner());
                    }
                    ResultTables.create(transaction, work(), layout, plan.kind().isDurable());
                    if (job().isLive()) {
                        ResultTables.addKey(transaction, work(), layout);
                    }
                }
                JobRows.insert(transaction, id(), plan.kind(), definition(), job(), layout == null ? null : work());
                if (job().isLive()) {
                    for (StreamDefinition input : job().inputs()) {
                        if (StoredConnector.reads(input)) {
                            StoredStreams.register(transaction, id(), input.name());
                        }
                    }
                }
            });
        }

        /** Starts again if a worker is lost, or on disk if its state outgrows the heap. */
        private void runToEnd() {
            StateBackends.Choice backend = launcher.backendFor(plan);
            WeirException failure = attempt(plan, backend);
            for (int tries = 1; failure != null && tries < ATTEMPTS; tries++) {
                if (failure.code() == ErrorCode.OUT_OF_MEMORY && backend.isWatched()) {
                    backend = StateBackends.DISK;
                } else if (!JobFailures.isClusterFault(failure)) {
                    break;
                }
                LOG.info("Running {} again", definition().name(), failure);
                try (Launcher.Plan again = planner.get()) {
                    failure = attempt(again, backend);
                }
            }
            if (failure != null) {
                throw failure;
            }
        }

        private @Nullable WeirException attempt(Launcher.Plan attempted, StateBackends.Choice backend) {
            ClusterJob run = launcher.launch(attempted, backend);
            try {
                while (!Waiting.atMost(HEAP_WATCH, run.end())) {
                    if (backend.isOutgrown()) {
                        return new WeirException(ErrorCode.OUT_OF_MEMORY, "The job's state has outgrown the heap.");
                    }
                }
                return run.awaitFailure().orElse(null);
            } finally {
                run.cancel();
            }
        }

        /** A crash of PostgreSQL empties an unlogged table, and may undo the commits that did not wait for the disk. */
        public void checkIntact(Connection transaction) throws SQLException {
            String hasRows = kind() == JobKind.INSERT ? "true" : "EXISTS (SELECT FROM " + work().sql() + ")";
            String intact =
                    "SELECT FROM weir.jobs WHERE id = ? AND (live OR committed_batch > 0 AND (rows_written = 0 OR "
                            + hasRows + "))";
            if (!Sql.exists(transaction, intact, id())) {
                if (kind() == JobKind.INSERT && !job().isLive()) {
                    throw new WeirException(
                            ErrorCode.WRONG_STATE,
                            "The rows were delivered, but PostgreSQL restarted before Weir had recorded that.");
                }
                throw new WeirException(
                                ErrorCode.UNREACHABLE,
                                "PostgreSQL restarted during the statement, which changed nothing.")
                        .withHint("Run it again.");
            }
        }

        /** From now on closing it only frees the plan. */
        public void keep() {
            disposable = false;
        }

        @Override
        public void close() {
            plan.close();
            if (disposable) {
                cleaner.clear(id());
            }
        }
    }
}
