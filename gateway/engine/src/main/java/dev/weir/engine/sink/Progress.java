package dev.weir.engine.sink;

import dev.weir.engine.ledger.LedgerEntry.PartitionProgress;
import dev.weir.engine.ledger.LedgerEntry.SourceProgress;
import dev.weir.engine.ledger.LedgerEntry.WindowProgress;
import dev.weir.engine.time.Watermarks;
import java.util.List;
import java.util.Map;

/**
 * How far a job has come, as of one commit. {@link ProgressFormat} stores it.
 *
 * @param added the counts since the commit before
 * @param sources the latest report of each
 * @param windows likewise
 */
record Progress(
        Counts added,
        long watermark,
        List<SourceProgress> sources,
        List<WindowProgress> windows,
        List<String> notices) {
    static final Progress START = new Progress(Counts.NONE, Watermarks.NONE, List.of(), List.of(), List.of());

    record Counts(long read, long corrected, long tooLate, long rejected, long written, Map<Behind, Long> disorder) {
        static final Counts NONE = new Counts(0, 0, 0, 0, 0, Map.of());
    }

    /** A step of the histogram of how far a source's rows come behind the highest event time before them. */
    record Behind(String source, long millis) {}

    Progress with(Counts counts) {
        return new Progress(counts, watermark, sources, windows, notices);
    }

    Progress withoutPositions() {
        return new Progress(
                added,
                watermark,
                sources.stream().map(SourceProgress::withoutPositions).toList(),
                windows,
                notices);
    }

    long finalThrough(long lateness) {
        return watermark == Watermarks.NONE || watermark == Watermarks.END ? watermark : watermark - lateness;
    }

    /** The latest flush request that every source has served. One that has ended serves them all. */
    long servedRequest() {
        return sources.stream()
                .filter(source -> source.watermark() != Watermarks.END)
                .mapToLong(SourceProgress::servedRequest)
                .min()
                .orElse(0);
    }

    long lostThrough() {
        return sources.stream().mapToLong(SourceProgress::lostThrough).max().orElse(Watermarks.NONE);
    }

    long nextClose() {
        return windows.stream()
                .mapToLong(WindowProgress::nextClose)
                .filter(time -> time != Watermarks.NONE && time != Watermarks.END)
                .min()
                .orElse(Watermarks.NONE);
    }

    long stateBytes() {
        return windows.stream().mapToLong(WindowProgress::stateBytes).sum();
    }

    record Partition(String source, PartitionProgress progress) {}

    List<Partition> partitions() {
        return sources.stream()
                .flatMap(source ->
                        source.partitions().stream().map(partition -> new Partition(source.source(), partition)))
                .toList();
    }
}
