package dev.weir.server.cluster;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.jobmaster.JobResult;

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
        Supplier<CompletableFuture<Long>> checkpoint) {}
