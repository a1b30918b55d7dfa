package dev.weir.engine.reader;

import dev.weir.engine.time.Watermarks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A stream's partitions taken together: which are idle, whose turn it is, and what time they agree on. */
final class Partitions {
    /** How far in event time a partition may run ahead of one whose rows are still on their way. */
    private static final long GREATEST_LEAD = 30_000;

    private static final long ADVANCE_STEP = 100;

    private final List<Partition> all = new ArrayList<>();
    private final TimeRules rules;
    private final boolean timed;
    private int turn;

    /** While the clock moves time: the watermark less the clock's time. */
    private long clockOffset = Watermarks.NONE;

    /** @param timed whether watermarks are sent before the end of the input */
    Partitions(TimeRules rules, boolean timed) {
        this.rules = rules;
        this.timed = timed;
    }

    List<Partition> all() {
        return all;
    }

    /** Looks at every queue afresh. Tells whether any partition became idle or stopped being so. */
    boolean refresh() {
        boolean changed = false;
        for (Partition partition : all) {
            PartitionQueue.View view = partition.queue.view();
            partition.view = view;
            long idleAt = partition.lastRowAt + rules.idleTimeout();
            boolean drained = view.unread() == 0 && !partition.backlog;
            boolean idle = drained
                    && view.caughtUpAt() != PartitionQueue.UNCONFIRMED
                    && (partition.silent || view.caughtUpAt() >= idleAt);
            partition.silent |= idle;
            changed |= idle != partition.idle;
            partition.idle = idle;
            if (drained && !idle) {
                partition.queue.setAlarm(idleAt);
            } else if (idle && rules.advancesWhenIdle()) {
                partition.queue.setAlarm(Math.max(view.caughtUpAt(), partition.lastRowAt) + ADVANCE_STEP);
            }
        }
        return changed;
    }

    /** The least watermark among the partitions that have unread rows, or END. */
    long slowestUnread() {
        long slowest = Watermarks.END;
        for (Partition partition : all) {
            if (timed && partition.view.unread() > 0) {
                slowest = Math.min(slowest, partition.watermark);
            }
        }
        return slowest;
    }

    /**
     * The partition to read next: the one furthest behind in event time, which keeps few windows open.
     *
     * @param slowest the job's {@link #slowestUnread}
     */
    @Nullable
    Partition next(long slowest) {
        Partition chosen = null;
        turn = turn + 1 >= all.size() ? 0 : turn + 1;
        for (int i = 0; i < all.size(); i++) {
            Partition partition = all.get((turn + i) % all.size());
            Fetched waiting = partition.view.next();
            if (waiting != null && !(waiting instanceof Fetched.Rows && timed)) {
                return partition;
            }
            if (waiting != null && (chosen == null || partition.watermark < chosen.watermark)) {
                chosen = partition;
            }
        }
        return chosen != null && slowest < chosen.watermark && slowest + GREATEST_LEAD < chosen.watermark
                ? null
                : chosen;
    }

    /** The highest that the stream's watermark can go while only this partition is read. */
    long ceilingFor(Partition reading) {
        if (!timed || reading.backlog) {
            return Watermarks.NONE;
        }
        long least = Watermarks.END;
        for (Partition partition : all) {
            if (partition != reading && partition.holdsTimeBack()) {
                least = Math.min(least, partition.releasedWatermark());
            }
        }
        return least;
    }

    boolean allIdle() {
        return all.stream().anyMatch(partition -> partition.idle)
                && all.stream().noneMatch(Partition::holdsTimeBack);
    }

    /** The stream's watermark now, which was {@code current} until now. */
    long watermark(long current) {
        if (!timed) {
            return current;
        }
        long least = Watermarks.END;
        long highest = current;
        long silentThrough = Long.MAX_VALUE;
        long lastRowAt = Long.MIN_VALUE;
        boolean held = false;
        for (Partition partition : all) {
            highest = Math.max(highest, partition.releasedWatermark());
            lastRowAt = Math.max(lastRowAt, partition.lastRowAt);
            if (partition.holdsTimeBack()) {
                held = true;
                least = Math.min(least, partition.releasedWatermark());
            } else if (partition.idle) {
                silentThrough = Math.min(silentThrough, partition.view.caughtUpAt());
            }
        }
        if (held) {
            clockOffset = Watermarks.NONE;
            return Math.max(current, least);
        }
        if (!rules.advancesWhenIdle() || highest == Watermarks.NONE || !allIdle() || silentThrough < lastRowAt) {
            return highest;
        }
        // Time goes on from the last row's own watermark, not from one that the clock had already moved.
        if (clockOffset == Watermarks.NONE) {
            long fromRows =
                    all.stream().mapToLong(Partition::releasedWatermark).max().orElseThrow();
            clockOffset = (fromRows == Watermarks.NONE ? highest : fromRows) - lastRowAt;
        }
        return Math.max(highest, silentThrough + clockOffset);
    }

    /** The latest request that every partition has served. */
    FlushRequest served() {
        FlushRequest least = null;
        for (Partition partition : all) {
            if (!partition.ended && (least == null || partition.served.number() < least.number())) {
                least = partition.served;
            }
        }
        return least == null ? FlushRequest.NONE : least;
    }
}
