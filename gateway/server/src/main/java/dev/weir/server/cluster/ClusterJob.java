package dev.weir.server.cluster;

import dev.weir.engine.error.WeirException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A job that a cluster has accepted.
 *
 * @param client also a {@code CoordinationRequestGateway}
 * @param end completes when the job has ended, for whatever reason, and fails if the cluster is lost
 * @param allTasksStarted asks whether every task has opened its operators
 * @param checkpoint triggers a checkpoint, and completes with it
 */
public record ClusterJob(
        JobClient client,
        CompletableFuture<JobResult> end,
        Supplier<CompletableFuture<Boolean>> allTasksStarted,
        Supplier<CompletableFuture<Long>> checkpoint) {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterJob.class);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Whether every task started before the job ended or {@code abandoned} completed. */
    public boolean awaitStart(CompletableFuture<?> abandoned) {
        CompletableFuture<?> over = CompletableFuture.anyOf(end, abandoned);
        for (long pause = 10; !Waiting.atMost(Duration.ofMillis(pause), over); pause = Math.min(pause + 5, 500)) {
            if (Waiting.get(allTasksStarted.get().exceptionally(notYetKnown -> false))) {
                return true;
            }
        }
        return false;
    }

    /** Waits a while for it to end. A run that outlasts that is harmless once fenced off: its next commit fails. */
    public void cancel() {
        if (end.isDone()) {
            return;
        }
        try {
            client.cancel();
            if (!Waiting.atMost(PATIENCE, end)) {
                LOG.warn("The Flink job {} is slow to stop", client.getJobID());
            }
        } catch (WeirException | IllegalStateException e) {
            LOG.warn("Could not cancel the Flink job {}", client.getJobID(), e);
        }
    }

    /** Waits for its end, and gives the failure, if there was one. */
    public Optional<WeirException> awaitFailure() {
        return JobFailures.of(Waiting.get(end));
    }
}
