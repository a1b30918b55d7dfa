package dev.weir.server.job.run;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.StorableText;
import dev.weir.engine.reader.Extent;
import dev.weir.server.access.NeededGrants;
import dev.weir.server.access.Secrets;
import dev.weir.server.catalog.Store;
import dev.weir.server.cluster.ClusterJob;
import dev.weir.server.cluster.JobFailures;
import dev.weir.server.cluster.Waiting;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.job.storage.JobRows;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one live job running, on a thread of its own. After a passing fault it starts a new run from the latest
 * checkpoint, for as long as it takes. A lasting fault ends in {@code failed}.
 */
public final class LiveJob {
    private static final Logger LOG = LoggerFactory.getLogger(LiveJob.class);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);
    /** A run that lasts this long has got past whatever ended the one before. */
    private static final Duration HEALTHY_RUN = Duration.ofMinutes(1);

    private static final int MAX_UNEXPLAINED_FAILURES = 3;

    private final long id;
    private final Extent extent;
    private final Store store;
    private final Launcher launcher;
    private final Semaphore planning;
    private final CompletableFuture<Void> stopRequested = new CompletableFuture<>();
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile @Nullable ClusterJob run;
    private volatile @Nullable WeirException fault;
    private Secrets secrets = new Secrets();
    private Supplier<Optional<WeirException>> revoked = Optional::empty;

    /**
     * @param extent matters until the job's first checkpoint
     * @param planning limits how many jobs are planned at once
     */
    LiveJob(long id, Extent extent, Store store, Launcher launcher, Semaphore planning) {
        this.id = id;
        this.extent = extent;
        this.store = store;
        this.launcher = launcher;
        this.planning = planning;
    }

    /** @param firstRun one that is already submitted, or null to go on from the checkpoint */
    void start(@Nullable ClusterJob firstRun, Launcher.@Nullable Plan ofFirstRun) {
        run = firstRun;
        if (ofFirstRun != null) {
            follow(ofFirstRun);
        }
        Thread thread = new Thread(this::supervise, "weir-job-" + id);
        thread.setDaemon(true);
        thread.setContextClassLoader(LiveJob.class.getClassLoader());
        thread.start();
    }

    /** Returns once the first run is going, or raises what kept it from that. */
    public void awaitStart() {
        Waiting.get(started);
    }

    boolean hasEnded() {
        return ended.isDone();
    }

    /** Why the latest run ended, until another is going. */
    Optional<WeirException> fault() {
        return Optional.ofNullable(fault);
    }

    /** Completes when a checkpoint has been taken, or could not be. */
    public CompletableFuture<?> checkpoint() {
        ClusterJob current = run;
        return current == null
                ? CompletableFuture.completedFuture(null)
                : current.checkpoint().get();
    }

    /** Ends the run and keeps its checkpoint. The job's state in the catalog is left to the caller. */
    CompletableFuture<Void> stop() {
        stopRequested.complete(null);
        return ended;
    }

    private void supervise() {
        try {
            Duration pause = FIRST_PAUSE;
            int unexplained = 0;
            while (!stopRequested.isDone()) {
                long began = System.nanoTime();
                Optional<WeirException> outcome = runOnce();
                if (stopRequested.isDone()) {
                    return;
                }
                if (outcome.isEmpty()) {
                    settle(JobInfo.FINISHED, null, null);
                    return;
                }
                WeirException failure = outcome.get();
                LOG.warn("A run of job {} failed", id, failure);
                if (System.nanoTime() - began > HEALTHY_RUN.toNanos()) {
                    pause = FIRST_PAUSE;
                    unexplained = 0;
                }
                fault = failure;
                // A job that exhausts the heap would do so again, and harm the others each time. An administrator who
                // cancels one of its statements may not mean to stop it.
                ErrorCode.Fault kind =
                        failure.code() == ErrorCode.OUT_OF_MEMORY || failure.code() == ErrorCode.CANCELLED
                                ? ErrorCode.Fault.INTERNAL
                                : failure.code().fault();
                if (kind == ErrorCode.Fault.USER
                        || (kind == ErrorCode.Fault.INTERNAL && ++unexplained >= MAX_UNEXPLAINED_FAILURES)) {
                    settle(
                            JobInfo.FAILED,
                            "The job has failed, and RESUME will try again from its last commit.",
                            inOneLine(failure));
                    return;
                }
                record(JobInfo.RUNNING, "Trying again after a fault: " + failure.getMessage(), inOneLine(failure));
                started.completeExceptionally(failure);
                Waiting.atMost(pause, stopRequested);
                pause = pause.multipliedBy(2).compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : LONGEST_PAUSE;
            }
        } finally {
            fault().ifPresentOrElse(started::completeExceptionally, () -> started.complete(null));
            ended.complete(null);
        }
    }

    /** Gives the failure that ended the run, if one did. */
    private Optional<WeirException> runOnce() {
        ClusterJob current = run;
        try {
            if (current == null) {
                current = relaunch();
                run = current;
            }
            return current == null ? Optional.empty() : watch(current);
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            return Optional.of(JobFailures.explain(e));
        } finally {
            run = null;
            if (current != null) {
                current.cancel();
            }
        }
    }

    /** Returns once the run has ended, has lost a grant or a view, or is to stop. */
    private Optional<WeirException> watch(ClusterJob current) {
        if (current.awaitStart(stopRequested)) {
            fault = null;
            started.complete(null);
            // The first commit fills in the status, however long the freshness.
            checkpoint();
        }
        CompletableFuture<?> over = CompletableFuture.anyOf(current.end(), stopRequested);
        while (!Waiting.atMost(NeededGrants.CHECK_INTERVAL, over)) {
            Optional<WeirException> denial = revoked.get().or(this::replacedView);
            if (denial.isPresent()) {
                return denial;
            }
        }
        return stopRequested.isDone() ? Optional.empty() : current.awaitFailure();
    }

    private Optional<WeirException> replacedView() {
        try {
            return store.get(connection -> JobRows.replacedView(connection, id));
        } catch (WeirException e) {
            LOG.info("The views of job {} could not be checked, and will be again", id, e);
            return Optional.empty();
        }
    }

    private void follow(Launcher.Plan plan) {
        secrets = plan.prepared().secrets();
        revoked = plan.prepared().grants()::revoked;
    }

    /** Null if the job is no longer wanted. */
    private @Nullable ClusterJob relaunch() {
        planning.acquireUninterruptibly();
        try {
            JobInfo job = stopRequested.isDone()
                    ? null
                    : store.get(connection -> JobRows.find(connection, id)).orElse(null);
            if (job == null) {
                return null;
            }
            try (Launcher.Plan plan = launcher.planAgain(job, extent)) {
                follow(plan);
                return launcher.launch(plan);
            }
        } finally {
            planning.release();
        }
    }

    private void settle(String state, @Nullable String waitingFor, @Nullable String error) {
        while (!record(state, waitingFor, error) && !Waiting.atMost(LONGEST_PAUSE, stopRequested)) {
            LOG.debug("Job {} is {}, and waits for PostgreSQL to record that", id, state);
        }
    }

    private boolean record(String state, @Nullable String waitingFor, @Nullable String error) {
        try {
            store.run(transaction -> JobRows.setState(transaction, id, state, storable(waitingFor), storable(error)));
            return true;
        } catch (WeirException e) {
            LOG.debug("Could not record the state of job {}", id, e);
            return false;
        }
    }

    private @Nullable String storable(@Nullable String text) {
        return text == null ? null : StorableText.of(secrets.hide(text));
    }

    private static String inOneLine(WeirException failure) {
        return Stream.of(failure.getMessage(), failure.detail(), failure.hint())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
    }
}
