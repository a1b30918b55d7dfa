package dev.weir.engine.reader;

import dev.weir.engine.time.Watermarks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/**
 * One partition of a stream, as it is assigned to a reader and as a checkpoint holds it. It carries what its reader
 * knew of the whole stream too, so that it can be restored to any reader.
 *
 * @param bookmark its position; null until the fetcher has said where the partition starts
 * @param backlog see {@link Fetched.Rows}
 * @param silent whether it has had no row since it was idle
 * @param servedRequest the number of the last flush request that the reader had served, or {@link #ENDED}
 */
public record PartitionSplit(
        String name,
        @Nullable ReadPosition bookmark,
        long watermark,
        boolean backlog,
        boolean silent,
        long streamWatermark,
        long servedRequest)
        implements SourceSplit {
    /** A stream that has ended has served every request that will ever be made. */
    public static final long ENDED = Long.MAX_VALUE;

    public static final SimpleVersionedSerializer<PartitionSplit> SERIALIZER =
            StateText.serializer(PartitionSplit.class);

    /** Names a split that only stands in for a stream without partitions. */
    static final String NO_PARTITION = "";

    public static PartitionSplit at(String name, @Nullable ReadPosition position) {
        return new PartitionSplit(name, position, Watermarks.NONE, false, false, Watermarks.NONE, 0);
    }

    /** The state of a reader that has these partitions. */
    public static List<PartitionSplit> ofReader(List<PartitionSplit> partitions, long watermark, long servedRequest) {
        return (partitions.isEmpty() ? List.of(at(NO_PARTITION, null)) : partitions)
                .stream()
                        .map(split -> new PartitionSplit(
                                split.name,
                                split.bookmark,
                                split.watermark,
                                split.backlog,
                                split.silent,
                                watermark,
                                servedRequest))
                        .toList();
    }

    /** The positions in the fetcher's own spelling, by partition. */
    static Map<String, String> positionsOf(List<PartitionSplit> splits) {
        Map<String, String> positions = new HashMap<>();
        for (PartitionSplit split : splits) {
            if (split.bookmark != null) {
                positions.put(split.name, split.bookmark.at());
            }
        }
        return positions;
    }

    @Override
    public String splitId() {
        return name;
    }
}
