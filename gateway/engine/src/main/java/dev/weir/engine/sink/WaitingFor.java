package dev.weir.engine.sink;

import dev.weir.engine.ledger.LedgerEntry.PartitionProgress;
import dev.weir.engine.sink.Progress.Partition;
import dev.weir.engine.time.Watermarks;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Says in one sentence why a running job has no newer output. */
final class WaitingFor {
    private WaitingFor() {}

    static String explain(Progress progress, long holdBack, EventClock eventClock) {
        Optional<String> trouble = progress.sources().stream()
                .map(source -> source.trouble())
                .filter(text -> !text.isEmpty())
                .findFirst();
        if (trouble.isPresent()) {
            return trouble.get();
        }
        List<Partition> partitions = progress.partitions().stream()
                .filter(partition -> partition.progress().watermark() != Watermarks.END)
                .toList();
        Partition slowest = partitions.stream()
                .filter(partition -> !partition.progress().idle())
                .min(Comparator.comparingLong(partition -> partition.progress().watermark()))
                .orElse(null);
        if (slowest != null && slowest.progress().unread() > 0) {
            return "Catching up on " + name(slowest, partitions) + ", which has "
                    + slowest.progress().unread() + " unread.";
        }
        if (slowest != null && holdsTimeBack(slowest.progress(), partitions, progress.nextClose())) {
            return "Time is held back by " + name(slowest, partitions) + ", silent since "
                    + new EventClock(eventClock.zone(), true)
                            .describe(slowest.progress().lastRowAt() / 1000 * 1000)
                    + ", until it has a row or turns idle.";
        }
        if (progress.nextClose() != Watermarks.NONE) {
            return "The next window " + (holdBack > 0 ? "is written" : "closes") + " when the watermark reaches "
                    + eventClock.describe(progress.nextClose())
                    + ", which takes a row at least the declared delay after that.";
        }
        return progress.watermark() == Watermarks.NONE ? "No rows have arrived yet." : "No newer rows have arrived.";
    }

    /** Whether the others are far enough ahead that, but for this one, there could be output. */
    private static boolean holdsTimeBack(PartitionProgress slowest, List<Partition> partitions, long nextClose) {
        return partitions.stream()
                .mapToLong(other -> other.progress().watermark())
                .anyMatch(other ->
                        other > slowest.watermark() && (other >= nextClose || slowest.watermark() == Watermarks.NONE));
    }

    private static String name(Partition partition, List<Partition> all) {
        boolean alone = all.stream()
                        .filter(other -> other.source().equals(partition.source()))
                        .count()
                == 1;
        return alone
                ? partition.source()
                : "partition " + partition.progress().partition() + " of " + partition.source();
    }
}
