package dev.weir.server.cluster;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.deployment.ClusterClientJobClientAdapter;
import org.apache.flink.client.deployment.StandaloneClusterId;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.rest.messages.job.JobDetailsInfo;
import org.apache.flink.shaded.guava33.com.google.common.base.Suppliers;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.NetUtils;

/** Runs jobs on a Flink session cluster that has nothing of Weir's installed. */
final class RemoteCluster extends Cluster {
    /** About what a task manager has with Flink's default memory settings. */
    private static final long ASSUMED_HEAP_BYTES = 512L << 20;

    private final String address;
    private final Configuration flink;
    private final RestClusterClient<StandaloneClusterId> client;
    private final Supplier<List<URL>> shipped = Suppliers.memoize(() -> ShippedJars.gather(scratch()));

    RemoteCluster(String address, Configuration settings, Path directory) {
        super(settings, directory);
        this.address = address;
        URL endpoint;
        try {
            endpoint = NetUtils.getCorrectHostnamePort(address);
        } catch (IllegalArgumentException e) {
            throw new WeirException(ErrorCode.INVALID_OPTION, "--flink needs HOST:PORT, not \"" + address + "\".", e);
        }
        flink = new Configuration()
                .set(RestOptions.RETRY_MAX_ATTEMPTS, 5)
                .set(RestOptions.RETRY_DELAY, Duration.ofSeconds(1));
        flink.addAll(settings());
        flink.set(RestOptions.ADDRESS, endpoint.getHost()).set(RestOptions.PORT, endpoint.getPort());
        client = connect();
    }

    private RestClusterClient<StandaloneClusterId> connect() {
        try {
            return new RestClusterClient<>(flink, StandaloneClusterId.getInstance());
        } catch (Exception e) {
            throw unreachable(e);
        }
    }

    @Override
    public long heapBytes() {
        return ASSUMED_HEAP_BYTES;
    }

    @Override
    public ClusterJob submit(StreamGraph graph, List<URL> jars) {
        graph.addJars(shipped.get());
        graph.addJars(jars);
        JobID id;
        try {
            graph.serializeUserDefinedInstances();
            id = client.submitJob(graph).join();
        } catch (IOException | RuntimeException e) {
            WeirException failure = JobFailures.explain(e);
            throw failure.code() == ErrorCode.UNREACHABLE ? unreachable(e).withDetail(failure.detail()) : failure;
        }
        return new ClusterJob(
                new ClusterClientJobClientAdapter<>(
                        this::connect, id, getClass().getClassLoader()),
                client.requestJobResult(id),
                () -> client.getJobDetails(id).thenApply(RemoteCluster::allTasksStarted),
                () -> client.triggerCheckpoint(id, CheckpointType.CONFIGURED));
    }

    private static boolean allTasksStarted(JobDetailsInfo job) {
        return !job.getJobVertexInfos().isEmpty()
                && job.getJobVertexInfos().stream()
                        .allMatch(vertex -> vertex.getParallelism()
                                == vertex.getTasksPerState().getOrDefault(ExecutionState.RUNNING, 0)
                                        + vertex.getTasksPerState().getOrDefault(ExecutionState.FINISHED, 0));
    }

    @Override
    public void cancelOrphan(JobID job) {
        CompletableFuture<?> ended = client.listJobs()
                .thenCompose(jobs -> jobs.stream()
                                .anyMatch(known -> known.getJobId().equals(job)
                                        && !known.getJobState().isGloballyTerminalState())
                        ? client.cancel(job).handle((done, alreadyEnded) -> job).thenCompose(client::requestJobResult)
                        : CompletableFuture.completedFuture(null));
        Waiting.get(ended);
    }

    private WeirException unreachable(Exception cause) {
        return new WeirException(ErrorCode.UNREACHABLE, "The Flink cluster at " + address + " is unreachable.", cause);
    }

    @Override
    public void close() {
        client.close();
        worker().close();
    }
}
