package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.Accumulators;
import dev.weir.engine.aggregate.AggregateSet;
import dev.weir.engine.aggregate.Aggregates;
import dev.weir.engine.state.HeapMeter;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * For each group, a list with a node for each slice in which it has rows, oldest first. A node holds the aggregates
 * that can't retract, over its own slice and all later ones.
 */
final class SuffixTotals {
    /** Node 0 is never used, so that a zeroed link ends a list. */
    private static final int END = 0;

    private final AggregateSet aggregates;
    private final Accumulators values;
    private final HeapMeter meter;
    private int[] firstOfGroup = IntArrays.EMPTY_ARRAY;
    private int[] next = IntArrays.EMPTY_ARRAY;
    private long[] sliceEnds = LongArrays.EMPTY_ARRAY;
    private int nodes = 1;

    SuffixTotals(Aggregates all, HeapMeter meter) {
        this.aggregates = all.mergeOnly();
        this.values = all.newAccumulators(0, meter);
        this.meter = meter;
    }

    /** Adds a slice older than all that the group has. */
    void prepend(int group, long sliceEnd, Accumulators slice, int source) {
        int node = newNode(sliceEnd, first(group));
        aggregates.merge(values, node, slice, source);
        firstOfGroup[group] = node;
    }

    void add(int group, Arrival arrival) {
        int previous = END;
        int node = first(group);
        while (node != END && sliceEnds[node] <= arrival.end) {
            aggregates.add(values, node, arrival.row, arrival.time);
            previous = node;
            node = next[node];
        }
        if (previous == END || sliceEnds[previous] != arrival.end) {
            int added = newNode(arrival.end, node);
            aggregates.add(values, added, arrival.row, arrival.time);
            if (previous == END) {
                firstOfGroup[group] = added;
            } else {
                next[previous] = added;
            }
        }
    }

    /** Merges in the group's slices that end after a time, and forgets the others. */
    void mergeAfter(int group, long start, Accumulators into, int target) {
        int node = first(group);
        while (node != END && sliceEnds[node] <= start) {
            node = next[node];
        }
        firstOfGroup[group] = node;
        if (node != END) {
            aggregates.merge(into, target, values, node);
        }
    }

    private int first(int group) {
        firstOfGroup = IntArrays.grow(firstOfGroup, group + 1);
        return firstOfGroup[group];
    }

    private int newNode(long sliceEnd, int following) {
        int node = nodes++;
        values.reserve(nodes);
        next = IntArrays.grow(next, nodes);
        sliceEnds = LongArrays.grow(sliceEnds, nodes);
        meter.add(20);
        next[node] = following;
        sliceEnds[node] = sliceEnd;
        if (following != END) {
            aggregates.merge(values, node, values, following);
        }
        return node;
    }
}
