package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.Accumulators;
import dev.weir.engine.aggregate.AggregateSet;
import dev.weir.engine.aggregate.Aggregates;
import dev.weir.engine.aggregate.GroupTable;
import dev.weir.engine.operator.window.shape.WindowGrid;
import dev.weir.engine.state.HeapMeter;
import dev.weir.engine.state.Key;
import java.util.Map;
import java.util.NavigableMap;
import org.apache.flink.types.RowKind;

/**
 * Each key's totals for a run of consecutive HOP or CUMULATE windows, at a cost per window that doesn't grow with the
 * number of slices in it. It is derived from the slices, so it is never stored.
 *
 * <p>A slice is merged in as it enters. As it leaves, aggregates that can take it back do so. The others use the
 * two-stack method: the slices of the first window are held as {@link SuffixTotals}, and a result is the suffix that
 * remains merged with all that has entered since. When no suffix remains, new totals are built, which also sheds the
 * keys that have gone.
 */
final class RunningTotals {
    private final Aggregates aggregates;
    private final WindowGrid grid;
    private final NavigableMap<Long, GroupTable> slices;
    private final GroupTable totals;
    private final SuffixTotals suffixes;
    private final boolean usesSuffixes;
    private final Accumulators combined;
    private final Key key = new Key();

    /** The end of the first window. */
    private final long pivot;

    /** The slices held end after {@code from}, and by {@code through}. */
    private long from;

    private long through;

    RunningTotals(
            Aggregates aggregates, WindowGrid grid, NavigableMap<Long, GroupTable> slices, long end, HeapMeter owner) {
        this.aggregates = aggregates;
        this.grid = grid;
        this.slices = slices;
        totals = new GroupTable(aggregates, 1, owner);
        suffixes = new SuffixTotals(aggregates, totals.meter());
        usesSuffixes = !grid.cumulative() && !aggregates.mergeOnly().isEmpty();
        combined = aggregates.newAccumulators(1, totals.meter());
        pivot = end;
        from = grid.startOf(end);
        through = from;
        if (usesSuffixes) {
            stackFirstWindow();
        }
    }

    private void stackFirstWindow() {
        for (Map.Entry<Long, GroupTable> entry :
                slices.subMap(from, false, pivot, true).descendingMap().entrySet()) {
            GroupTable slice = entry.getValue();
            for (int source = 0; source < slice.size(); source++) {
                int group = groupOf(slice, source);
                aggregates.retractable().merge(totals.accumulators(), group, slice.accumulators(), source);
                suffixes.prepend(group, entry.getKey(), slice.accumulators(), source);
            }
        }
        through = pivot;
    }

    private int groupOf(GroupTable slice, int source) {
        slice.keyOf(source, key);
        return totals.groupOf(key);
    }

    boolean canReach(long windowStart) {
        return grid.cumulative() ? windowStart == from : windowStart >= from && windowStart < pivot;
    }

    /** Takes a row for a slice that may have been merged in already. */
    void addLate(Arrival arrival) {
        if (arrival.end <= from || arrival.end > through) {
            return;
        }
        int group = totals.groupOf(arrival.key);
        boolean stacked = usesSuffixes && arrival.end <= pivot;
        AggregateSet direct = stacked ? aggregates.retractable() : aggregates;
        direct.add(totals.accumulators(), group, arrival.row, arrival.time);
        if (stacked) {
            suffixes.add(group, arrival);
        }
    }

    void write(long end, ResultEmitter results) {
        Accumulators running = totals.accumulators();
        for (GroupTable slice : slices.subMap(through, false, end, true).values()) {
            for (int source = 0; source < slice.size(); source++) {
                aggregates.merge(running, groupOf(slice, source), slice.accumulators(), source);
            }
        }
        through = end;
        retractThrough(grid.startOf(end));
        for (int group = 0; group < totals.size(); group++) {
            if (running.rows(group) > 0) {
                writeGroup(RowKind.INSERT, group, results);
            }
        }
    }

    /** Whether these are still the totals of the window last written, late rows included. */
    boolean holds(long end) {
        return through == end && from == grid.startOf(end);
    }

    /** Only for a key that the window held has. */
    void writeAgain(Key corrected, ResultEmitter results) {
        writeGroup(RowKind.UPDATE_AFTER, totals.find(corrected), results);
    }

    private void writeGroup(RowKind kind, int group, ResultEmitter results) {
        Accumulators running = totals.accumulators();
        totals.keyOf(group, key);
        if (usesSuffixes) {
            combined.clear(0);
            suffixes.mergeAfter(group, from, combined, 0);
            aggregates.mergeOnly().merge(combined, 0, running, group);
            results.write(kind, key, running, group, combined, 0);
        } else {
            results.write(kind, key, running, group);
        }
    }

    /** Takes out the slices that end by a time. They must leave here before they are forgotten. */
    void retractThrough(long start) {
        if (start <= from) {
            return;
        }
        if (grid.cumulative() || start >= pivot) {
            // No later window can be reached from these totals, so there is no point in keeping them right.
            from = Long.MAX_VALUE;
            return;
        }
        for (GroupTable slice : slices.subMap(from, false, start, true).values()) {
            for (int source = 0; source < slice.size(); source++) {
                aggregates
                        .retractable()
                        .retract(totals.accumulators(), groupOf(slice, source), slice.accumulators(), source);
            }
        }
        from = start;
    }

    void release() {
        totals.meter().release();
    }
}
