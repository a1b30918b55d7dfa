package dev.weir.engine.reader;

import dev.weir.engine.ledger.LedgerEntry.PartitionProgress;
import dev.weir.engine.time.Watermarks;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the reading task knows of one partition. */
final class Partition {
    final String name;
    final PartitionQueue queue;
    PartitionQueue.View view = new PartitionQueue.View(null, 0, PartitionQueue.UNCONFIRMED);
    EventTimeCounts counts = new EventTimeCounts(List.of(), Watermarks.NONE, false);
    private List<ReadPosition.Stretch> trail = List.of();

    @Nullable
    Supplier<String> position;

    FlushRequest served = FlushRequest.NONE;
    long watermark = Watermarks.NONE;
    long highestTime = Watermarks.NONE;
    long rows;
    long lastRowAt;
    boolean backlog;
    boolean idle;
    boolean ended;

    /** Has had no row since it was idle, so it is idle again as soon as the fetcher confirms that nothing is unread. */
    boolean silent;

    /** When reading again: the highest ordinal that a row now gone can have had. Compaction leaves it unknown. */
    long lostOrdinal = Long.MAX_VALUE;

    Partition(PartitionSplit saved, PartitionQueue queue, long now) {
        name = saved.name();
        this.queue = queue;
        lastRowAt = now;
        ReadPosition reached = saved.bookmark();
        if (reached != null) {
            position = reached::at;
            rows = reached.rows();
            trail = reached.trail();
            counts = reached.resumeCounts(false);
            highestTime = reached.highestTime();
        }
        watermark = saved.watermark();
        backlog = saved.backlog();
        silent = saved.silent();
    }

    /** The watermark that others may rely on. */
    long releasedWatermark() {
        return backlog ? Watermarks.NONE : watermark;
    }

    boolean holdsTimeBack() {
        return !idle && !ended;
    }

    PartitionSplit save() {
        return new PartitionSplit(name, readPosition(), watermark, backlog, silent, Watermarks.NONE, 0);
    }

    PartitionProgress progress(boolean withPosition) {
        ReadPosition reached = withPosition ? readPosition() : null;
        return new PartitionProgress(
                name,
                reached == null ? PartitionProgress.NO_POSITION : StateText.write(reached),
                releasedWatermark(),
                idle,
                queue.view().unread(),
                lastRowAt);
    }

    private @Nullable ReadPosition readPosition() {
        return position == null ? null : new ReadPosition(position.get(), rows, trail, counts.save());
    }
}
