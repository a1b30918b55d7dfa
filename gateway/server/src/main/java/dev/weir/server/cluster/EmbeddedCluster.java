package dev.weir.server.cluster;

import dev.weir.engine.worker.Worker;
import dev.weir.planner.flink.ClusterFields;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.ClusterOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.ResourceManagerOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.state.rocksdb.RocksDBOptions;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.FileUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs jobs inside the gateway's process. */
final class EmbeddedCluster extends Cluster {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedCluster.class);
    private static final int SLOTS = 512;
    /** A budget, allocated only by the stock operators that ask for it. */
    private static final MemorySize MANAGED_PER_SLOT = MemorySize.ofMebiBytes(64);

    private final FutureTask<MiniCluster> started = new FutureTask<>(this::startFlink);

    EmbeddedCluster(Configuration settings, Path directory) {
        super(settings, directory);
        new Thread(started, "weir-cluster-start").start();
    }

    private MiniCluster startFlink() throws Exception {
        FileUtils.deleteDirectory(scratch().toFile());
        Files.createDirectories(scratch());
        Configuration flink = new Configuration()
                .set(CoreOptions.TMP_DIRS, scratch().toString())
                .set(TaskManagerOptions.NUM_TASK_SLOTS, SLOTS)
                .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MANAGED_PER_SLOT.multiply(SLOTS))
                .set(TaskManagerOptions.NETWORK_MEMORY_MAX, MemorySize.ofMebiBytes(128))
                // All jobs share one cache and one write buffer, so a large one can use what idle ones don't.
                .set(RocksDBOptions.USE_MANAGED_MEMORY, false)
                .set(RocksDBOptions.FIX_PER_TM_MEMORY_SIZE, MemorySize.ofMebiBytes(512))
                // These delays batch the requests of a large cluster; here they would only add to each statement.
                .set(JobManagerOptions.SLOT_REQUEST_MAX_INTERVAL, Duration.ofMillis(1))
                .set(ResourceManagerOptions.REQUIREMENTS_CHECK_DELAY, Duration.ZERO)
                .set(ResourceManagerOptions.DECLARE_NEEDED_RESOURCE_DELAY, Duration.ZERO)
                // Neither a long pause nor a sleeping laptop means that a part of this process is lost.
                .set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, Duration.ofDays(30))
                .set(TaskManagerOptions.TASK_CANCELLATION_TIMEOUT, Duration.ZERO)
                .set(ClusterOptions.HALT_ON_FATAL_ERROR, false)
                .set(CoreOptions.CHECK_LEAKED_CLASSLOADER, false)
                .set(SecurityOptions.DELEGATION_TOKENS_ENABLED, false);
        flink.addAll(settings());
        flink.set(JobManagerOptions.BIND_HOST, "localhost");
        MiniCluster cluster = new PortlessMiniCluster(flink);
        cluster.start();
        ClusterFields.TASK_MANAGERS.of(cluster).forEach(manager -> ClusterFields.SHARED_RESOURCES.set(manager, shared));
        return cluster;
    }

    @Override
    public Optional<BooleanSupplier> heapGauge() {
        return Optional.of(HeapGauge::isShort);
    }

    @Override
    public long heapBytes() {
        return Runtime.getRuntime().maxMemory();
    }

    @Override
    public ClusterJob submit(StreamGraph graph, List<URL> jars) {
        MiniCluster cluster = Waiting.get(started);
        JobID id = graph.getJobID();
        graph.getUserJars().clear();
        graph.setClasspath(jars);
        // Not interruptible, or a job could start that nobody knows of.
        CompletableFuture<?> accepted = cluster.submitJob(graph);
        try {
            accepted.join();
        } catch (RuntimeException e) {
            throw JobFailures.explain(e);
        }
        return new ClusterJob(
                new MiniClusterJobClient(
                        id, cluster, getClass().getClassLoader(), MiniClusterJobClient.JobFinalizationBehavior.NOTHING),
                cluster.requestJobResult(id),
                () -> cluster.getExecutionGraph(id).thenApply(EmbeddedCluster::allTasksStarted),
                () -> cluster.triggerCheckpoint(id, CheckpointType.CONFIGURED));
    }

    private static boolean allTasksStarted(AccessExecutionGraph graph) {
        Set<ExecutionState> states = new HashSet<>();
        graph.getAllExecutionVertices().forEach(task -> states.add(task.getExecutionState()));
        return !states.isEmpty()
                && Set.of(ExecutionState.RUNNING, ExecutionState.FINISHED).containsAll(states);
    }

    @Override
    public void cancelOrphan(JobID job) {
        // Embedded jobs end with their process.
    }

    @Override
    public void close() {
        try (Worker ignored = worker()) {
            started.get().close();
        } catch (Exception e) {
            LOG.warn("The embedded cluster did not stop cleanly", e);
        }
    }
}
