package dev.weir.server.cluster;

import dev.weir.engine.worker.Worker;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.jspecify.annotations.Nullable;

/** Where jobs run. Calls fail with a {@code WeirException}. */
public interface Cluster extends AutoCloseable {
    /**
     * Returns at once; an embedded cluster starts in the background.
     *
     * @param remote {@code HOST:PORT} of a Flink cluster's REST endpoint, or null for an embedded one
     * @param settings the {@code -D} settings
     * @param directory a folder of the home for checkpoints and working files
     */
    static Cluster start(@Nullable String remote, Configuration settings, Path directory) {
        ClusterSettings common = new ClusterSettings(settings, directory.toAbsolutePath());
        return remote == null ? new EmbeddedCluster(common) : new RemoteCluster(remote, common);
    }

    ClusterSettings settings();

    /** The gateway's own leases, which last as long as this. Embedded jobs share its connections. */
    Worker worker();

    /** The heap that one worker can be assumed to have. */
    long heapBytes();

    /** Tells whether the workers' heap is running short. Empty where Weir can't see that in time to act. */
    Optional<BooleanSupplier> heapGauge();

    /** @param jars those of the job's user-defined functions */
    ClusterJob submit(StreamGraph graph, List<URL> jars);

    /** Ends a job that an earlier gateway may have left running, and waits until it has ended. */
    void cancelOrphan(JobID job);

    @Override
    void close();
}
