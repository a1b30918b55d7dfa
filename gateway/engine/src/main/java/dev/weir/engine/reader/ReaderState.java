package dev.weir.engine.reader;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.weir.engine.time.Watermarks;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a checkpoint holds of one stream.
 *
 * @param ended whether nothing is left to read, whatever the partitions say
 */
@JsonIgnoreProperties("wasIdle")
public record ReaderState(
        int version, long watermark, boolean ended, long servedRequest, List<SavedPartition> partitions) {
    static final int VERSION = 1;

    public static final ReaderState ENDED = new ReaderState(VERSION, Watermarks.NONE, true, 0, List.of());

    /** For rows that another reader has read up to these positions, by partition. */
    public static ReaderState at(Map<String, ReadPosition> positions) {
        List<SavedPartition> partitions = positions.entrySet().stream()
                .map(entry -> new SavedPartition(entry.getKey(), entry.getValue(), Watermarks.NONE, false, false))
                .toList();
        return new ReaderState(VERSION, Watermarks.NONE, false, 0, partitions);
    }

    /** @param bookmark null until the fetcher has said where the partition starts */
    record SavedPartition(
            String name, @Nullable ReadPosition bookmark, long watermark, boolean backlog, boolean silent) {}
}
