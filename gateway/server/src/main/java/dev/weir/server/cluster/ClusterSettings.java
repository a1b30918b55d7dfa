package dev.weir.server.cluster;

import java.nio.file.Path;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;

/**
 * @param flink the {@code -D} settings
 * @param directory a folder of the home for checkpoints and working files
 */
public record ClusterSettings(Configuration flink, Path directory) {
    public org.apache.flink.core.fs.Path checkpointRoot() {
        return flink.getOptional(CheckpointingOptions.CHECKPOINTS_DIRECTORY)
                .map(org.apache.flink.core.fs.Path::new)
                .orElseGet(() -> org.apache.flink.core.fs.Path.fromLocalFile(
                        directory.resolve("checkpoints").toFile()));
    }

    /** Holds nothing that must outlive the process. */
    Path scratch() {
        return directory.resolve("work");
    }
}
