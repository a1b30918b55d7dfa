package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.Accumulators;
import dev.weir.engine.aggregate.GroupTable;
import dev.weir.engine.operator.window.shape.WindowGrid;
import dev.weir.engine.state.HeapMeter;
import dev.weir.engine.state.KeyTable;
import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * HOP and CUMULATE windows that share slices: a row is added to one slice, however many windows hold it.
 *
 * <p>Take a HOP of 15 minutes that slides by 5, and one key whose slices ending at 10:05, 10:10, 10:15 and 10:20 have
 * the sums 1, 2, 4 and 8. The window that ends at 10:15 is the first three, 7. For the next, {@link RunningTotals} adds
 * the 8 and takes back the 1, so a window costs two steps whether it has three slices or a thousand. A late row for 10:07
 * is added to the second slice, and its key is noted in {@code corrected} under each of that slice's windows that has
 * been written. A slice is dropped when the last window that holds it is final. CUMULATE needs no taking back, so it
 * folds each slice into the first.
 */
final class SlicedWindows extends Windows {
    private static final long NOTHING = Long.MAX_VALUE;

    private final WindowGrid grid;

    /** By end. In CUMULATE, slices that only final windows could tell apart are folded into the earliest. */
    private final NavigableMap<Long, GroupTable> slices = new TreeMap<>();

    /** The keys to write again, by window end. */
    private final NavigableMap<Long, KeyTable> corrected = new TreeMap<>();

    private @Nullable RunningTotals totals;
    private @Nullable GroupTable recent;
    private long recentEnd;

    /** The first window end that has not been written, or {@code NONE} while the watermark is. */
    private long unwrittenFrom = Watermarks.NONE;

    SlicedWindows(Context context, HeapMeter meter) {
        super(context, meter);
        grid = Objects.requireNonNull(context.spec().shape().grid());
    }

    @Override
    public void add(Arrival arrival, long watermark) {
        horizon.moveTo(watermark);
        long end = arrival.end;
        if (end <= horizon.closed && !takeLate(arrival)) {
            return;
        }
        GroupTable slice = recent;
        if (slice == null || recentEnd != end) {
            slice = sliceAt(end);
        }
        int group = slice.groupOf(arrival.key);
        aggregates.add(slice.accumulators(), group, arrival.row, arrival.time);
    }

    /** Tells whether any window still wants the row. */
    private boolean takeLate(Arrival arrival) {
        long last = grid.lastEndOf(arrival.end);
        if (arrival.end <= horizon.finalized) {
            results.tooLate(arrival, horizon.watermark);
        }
        if (last <= horizon.finalized) {
            return false;
        }
        long first = Math.max(arrival.end, grid.endAfter(horizon.finalized));
        if (first <= horizon.closed) {
            results.corrected();
        }
        for (long end = first; end <= Math.min(last, horizon.written); end = grid.next(end)) {
            KeyTable keys = corrected.get(end);
            if (keys == null) {
                keys = new KeyTable(1);
                corrected.put(end, keys);
                meter.add(keys.bytes());
                due = Math.min(due, horizon.finalizesAt(end));
            }
            long before = keys.bytes();
            keys.add(arrival.key);
            meter.add(keys.bytes() - before);
        }
        if (totals != null) {
            totals.addLate(arrival);
        }
        return true;
    }

    private GroupTable sliceAt(long end) {
        GroupTable slice = slices.get(end);
        if (slice == null) {
            slice = new GroupTable(aggregates, 1, meter);
            slices.put(end, slice);
            passWritten();
            schedule();
        }
        recent = slice;
        recentEnd = end;
        return slice;
    }

    private void passWritten() {
        if (horizon.written != Watermarks.NONE && horizon.written != Watermarks.END) {
            unwrittenFrom = Math.max(unwrittenFrom, grid.endAfter(horizon.written));
        }
    }

    /** The end of the next window that has rows. Empty ones are never visited. */
    private long nextWindow() {
        Long slice = slices.higherKey(unwrittenFrom == Watermarks.NONE ? unwrittenFrom : grid.startOf(unwrittenFrom));
        return slice == null ? NOTHING : Math.max(slice, unwrittenFrom);
    }

    @Override
    public void advance(long watermark) {
        horizon.moveTo(watermark);
        recent = null;
        writeCorrections(horizon.finalized);
        for (long end = nextWindow(); end != NOTHING && end <= horizon.written; end = nextWindow()) {
            writeWindow(end);
            unwrittenFrom = grid.next(end);
        }
        passWritten();
        while (!slices.isEmpty() && grid.lastEndOf(slices.firstKey()) <= horizon.finalized) {
            if (totals != null) {
                totals.retractThrough(slices.firstKey());
            }
            slices.pollFirstEntry().getValue().meter().release();
        }
        if (slices.isEmpty()) {
            dropTotals();
        } else if (grid.cumulative() && slices.firstKey() <= horizon.finalized) {
            fold(slices.firstKey(), horizon.finalized);
        }
        schedule();
    }

    private void writeWindow(long end) {
        long start = grid.startOf(end);
        results.window(start, end);
        if (results.isMuted()) {
            dropTotals();
        } else if (grid.cumulative() && !firing.corrects()) {
            GroupTable total = fold(slices.higherKey(start), end);
            for (int group = 0; group < total.size(); group++) {
                total.keyOf(group, key);
                results.write(RowKind.INSERT, key, total.accumulators(), group);
            }
        } else {
            if (totals == null || !totals.canReach(start)) {
                dropTotals();
                totals = new RunningTotals(aggregates, grid, slices, end, meter);
            }
            totals.write(end, results);
        }
    }

    private void dropTotals() {
        if (totals != null) {
            totals.release();
            totals = null;
        }
    }

    /** Merges the slices that end after {@code first}, and by {@code last}, into the one that ends at {@code first}. */
    private GroupTable fold(long first, long last) {
        GroupTable total = slices.ceilingEntry(first).getValue();
        NavigableMap<Long, GroupTable> later = slices.subMap(first, false, last, true);
        for (GroupTable slice : later.values()) {
            for (int group = 0; group < slice.size(); group++) {
                slice.keyOf(group, key);
                aggregates.merge(total.accumulators(), total.groupOf(key), slice.accumulators(), group);
            }
            slice.meter().release();
        }
        later.clear();
        return total;
    }

    private void schedule() {
        due = nextWrite();
        if (!slices.isEmpty()) {
            due = Math.min(due, horizon.finalizesAt(grid.lastEndOf(slices.firstKey())));
        }
        if (!corrected.isEmpty()) {
            due = Math.min(due, horizon.finalizesAt(corrected.firstKey()));
        }
    }

    @Override
    public void flush() {
        writeCorrections(NOTHING);
    }

    private void writeCorrections(long through) {
        while (!corrected.isEmpty() && corrected.firstKey() <= through) {
            Map.Entry<Long, KeyTable> window = corrected.pollFirstEntry();
            if (!results.isMuted()) {
                writeAgain(window.getKey(), window.getValue());
            }
            meter.add(-window.getValue().bytes());
        }
    }

    private void writeAgain(long end, KeyTable keys) {
        long start = grid.startOf(end);
        results.window(start, end);
        if (totals != null && totals.holds(end)) {
            for (int i = 0; i < keys.size(); i++) {
                keys.get(i, key);
                totals.writeAgain(key, results);
            }
            return;
        }
        GroupTable[] parts = slices.subMap(start, false, end, true).values().toArray(GroupTable[]::new);
        Accumulators total = aggregates.newAccumulators(1, new HeapMeter());
        for (int i = 0; i < keys.size(); i++) {
            keys.get(i, key);
            total.clear(0);
            for (GroupTable slice : parts) {
                int group = slice.find(key);
                if (group != KeyTable.ABSENT) {
                    aggregates.merge(total, 0, slice.accumulators(), group);
                }
            }
            results.write(RowKind.UPDATE_AFTER, key, total, 0);
        }
    }

    @Override
    public boolean isEmpty() {
        return slices.isEmpty();
    }

    @Override
    public long nextWrite() {
        return horizon.writesAt(nextWindow());
    }

    @Override
    public void write(DataOutputView out) throws IOException {
        out.writeLong(unwrittenFrom);
        out.writeInt(slices.size());
        for (Map.Entry<Long, GroupTable> slice : slices.entrySet()) {
            out.writeLong(slice.getKey());
            slice.getValue().write(out);
        }
    }

    @Override
    public void read(DataInputView in, long watermark) throws IOException {
        horizon.moveTo(watermark);
        unwrittenFrom = in.readLong();
        for (int left = in.readInt(); left > 0; left--) {
            slices.put(in.readLong(), GroupTable.read(aggregates, meter, in));
        }
        schedule();
    }
}
