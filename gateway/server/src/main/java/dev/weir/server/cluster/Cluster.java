package dev.weir.server.cluster;

import static org.apache.flink.core.fs.Path.fromLocalFile;

import dev.weir.engine.worker.Worker;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.memory.SharedResources;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.jspecify.annotations.Nullable;

/** Where jobs run. Calls fail with a {@code WeirException}. */
public abstract class Cluster implements AutoCloseable {
    final SharedResources shared = new SharedResources();
    private final Worker worker = new Worker(shared, "the gateway");
    private final Configuration settings;
    private final Path directory;

    Cluster(Configuration settings, Path directory) {
        this.settings = settings;
        this.directory = directory.toAbsolutePath();
    }

    /**
     * Returns at once; an embedded cluster starts in the background.
     *
     * @param remote {@code HOST:PORT} of a Flink cluster's REST endpoint, or null for an embedded one
     * @param settings the {@code -D} settings
     * @param directory a folder of the home for checkpoints and working files
     */
    public static Cluster start(@Nullable String remote, Configuration settings, Path directory) {
        return remote == null
                ? new EmbeddedCluster(settings, directory)
                : new RemoteCluster(remote, settings, directory);
    }

    public Configuration settings() {
        return settings;
    }

    public org.apache.flink.core.fs.Path checkpointRoot() {
        return settings.getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY)
                .map(org.apache.flink.core.fs.Path::new)
                .orElseGet(() -> fromLocalFile(directory.resolve("checkpoints").toFile()));
    }

    /** Holds nothing that must outlive the process. */
    Path scratch() {
        return directory.resolve("work");
    }

    /** The gateway's own leases, which last as long as this. Embedded jobs share its connections. */
    public Worker worker() {
        return worker;
    }

    /** The heap that one worker can be assumed to have. */
    public abstract long heapBytes();

    /** Tells whether the workers' heap is running short. Empty where Weir can't see that in time to act. */
    public Optional<BooleanSupplier> heapGauge() {
        return Optional.empty();
    }

    /** @param jars those of the job's user-defined functions */
    public abstract ClusterJob submit(StreamGraph graph, List<URL> jars);

    /** Ends a job that an earlier gateway may have left running, and waits until it has ended. */
    public abstract void cancelOrphan(JobID job);

    @Override
    public abstract void close();
}
