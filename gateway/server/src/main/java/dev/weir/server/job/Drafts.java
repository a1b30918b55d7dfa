package dev.weir.server.job;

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
import dev.weir.server.cluster.ClusterJob;
import dev.weir.server.cluster.JobFailures;
import dev.weir.server.cluster.Waiting;
import dev.weir.server.streams.StoredStreams;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts every job as a draft that nobody sees, and that leaves nothing behind unless it is kept. */
final class Drafts {
    private static final Logger LOG = LoggerFactory.getLogger(Drafts.class);
    /** Each holds a connection or two while it runs. Further statements wait their turn. */
    private static final int MAX_READING_ONCE = 12;

    private static final int ATTEMPTS = 3;
    private static final Duration HEAP_WATCH = Duration.ofMillis(20);

    private final Transactions database;
    private final Launcher launcher;
    private final Supervisor supervisor;
    private final Leftovers leftovers;
    private final Semaphore readingOnce = new Semaphore(MAX_READING_ONCE, true);

    Drafts(Transactions database, Launcher launcher, Supervisor supervisor, Leftovers leftovers) {
        this.database = database;
        this.launcher = launcher;
        this.supervisor = supervisor;
        this.leftovers = leftovers;
    }

    /** Only plans; nothing is stored until {@link Draft#run}. */
    Draft plan(JobKind kind, LongFunction<JobDefinition> definition, Extent extent, QuerySource source) {
        long id = database.get(JobRows::nextId);
        return new Draft(launcher.plan(id, kind, definition.apply(id), extent, source), source);
    }

    final class Draft implements AutoCloseable {
        private final Launcher.Plan plan;
        private final QuerySource source;
        private boolean disposable;

        private Draft(Launcher.Plan plan, QuerySource source) {
            this.plan = plan;
            this.source = source;
        }

        long id() {
            return plan.id();
        }

        JobKind kind() {
            return plan.kind();
        }

        JobDefinition definition() {
            return plan.definition();
        }

        PlannedJob job() {
            return plan.job();
        }

        Optional<String> timeColumn(TableName input) {
            return plan.prepared().timeColumn(input);
        }

        TableName work() {
            return TableLayout.workTable(id());
        }

        TableLayout layout() {
            return Objects.requireNonNull(Layouts.of(plan.kind(), job().shape()));
        }

        /** Returns when a job that reads once has filled its work table, or when a live one is going. */
        void run() {
            store(Layouts.of(plan.kind(), job().shape()));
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
        }

        private void store(@Nullable TableLayout layout) {
            disposable = true;
            database.runLightly(transaction -> {
                if (layout != null && plan.kind() != JobKind.QUERY) {
                    TableOwner.prepareFor(transaction, definition().query().owner());
                }
                if (layout != null) {
                    ResultTables.create(transaction, work(), layout, plan.kind().isDurable());
                    if (job().isLive()) {
                        ResultTables.addKey(transaction, work(), layout);
                    }
                }
                JobRows.insert(transaction, id(), plan.kind(), definition(), job(), layout == null ? null : work());
                if (job().isLive()) {
                    for (TableName stream : job().inputs().stream()
                            .filter(StoredConnector::reads)
                            .map(StreamDefinition::name)
                            .distinct()
                            .toList()) {
                        StoredStreams.register(transaction, id(), stream);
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
                try (Launcher.Plan again = launcher.plan(id(), plan.kind(), definition(), plan.extent(), source)) {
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
                return JobFailures.of(Waiting.get(run.end())).orElse(null);
            } finally {
                Launcher.cancel(run);
            }
        }

        /** A crash of PostgreSQL empties an unlogged table, and may undo the commits that did not wait for the disk. */
        void checkIntact(Connection transaction) throws SQLException {
            String hasRows = kind() == JobKind.INSERT ? "true" : "EXISTS (SELECT FROM " + work().sql() + ")";
            String intact =
                    "SELECT FROM weir.jobs WHERE id = ? AND (live OR committed_batch > 0 AND (rows_written = 0 OR "
                            + hasRows + "))";
            if (Sql.first(transaction, intact, row -> true, id()).isEmpty()) {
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
        void keep() {
            disposable = false;
        }

        @Override
        public void close() {
            plan.close();
            if (disposable) {
                leftovers.clear(id());
            }
        }
    }
}
