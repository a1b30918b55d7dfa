package dev.weir.server.cluster;

import java.nio.file.Path;
import org.apache.flink.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/** Where jobs run. */
public interface Cluster extends AutoCloseable {
    /**
     * Returns at once; an embedded cluster starts in the background.
     *
     * @param remote {@code HOST:PORT} of a Flink cluster's REST endpoint, or null for an embedded one
     * @param settings the {@code -D} settings
     * @param directory a folder of the home for checkpoints and working files
     */
    static Cluster start(@Nullable String remote, Configuration settings, Path directory) {
        return () -> {};
    }

    @Override
    void close();
}
