package dev.weir.engine.reader;

import dev.weir.engine.worker.Worker;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.shaded.guava33.com.google.common.collect.Maps;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Connector#fetch} starts from.
 *
 * @param resumeFrom positions by partition; empty at a job's first start
 */
public record FetchContext(StreamRead read, Map<String, String> resumeFrom, FetchBuffer buffer, Worker worker) {
    /** The partition of a stream that has just one. */
    public static final String ONLY_PARTITION = "0";

    /** See {@link StreamRead#follows}. */
    public boolean follows() {
        return read.follows();
    }

    /** The queue of a stream that has just one partition. */
    public PartitionQueue onlyQueue() throws InterruptedException {
        return buffer.queues(List.of(ONLY_PARTITION)).get(0);
    }

    /** The position to resume from, of a stream that has just one partition. */
    public <T> Optional<T> onlyPosition(Class<T> type) {
        return Optional.ofNullable(resumeFrom.get(ONLY_PARTITION)).map(text -> StateText.read(text, type));
    }

    /** When a live stream is read again: the positions that the earlier job had reached, by partition. */
    public @Nullable Map<String, String> stopAt() {
        return read.extent() instanceof Extent.Again again ? own(again.positions()) : null;
    }

    /** For a rebuild, the positions of the job that it replaces. */
    public Collection<String> replaced() {
        return read.extent() instanceof Extent.AsDeclared declared
                ? own(declared.replaced()).values()
                : List.of();
    }

    private Map<String, String> own(Map<String, Map<String, String>> positions) {
        return Maps.transformValues(ReadPosition.of(read, positions), ReadPosition::at);
    }
}
