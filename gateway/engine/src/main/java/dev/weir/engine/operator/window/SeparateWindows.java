package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.GroupTable;
import dev.weir.engine.operator.window.ResultEmitter.Timing;
import dev.weir.engine.operator.window.shape.WindowGrid;
import dev.weir.engine.state.HeapMeter;
import dev.weir.engine.time.Firing;
import dev.weir.engine.time.Watermarks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Windows with fixed bounds and a table each. A row is added to every window that holds it. */
final class SeparateWindows extends Windows {
    private record Bounds(long start, long end) implements Comparable<Bounds> {
        @Override
        public int compareTo(Bounds other) {
            return end != other.end ? Long.compare(end, other.end) : Long.compare(start, other.start);
        }
    }

    private static final class Window {
        static final int OVERHEAD = 140;

        final long start;
        final long end;
        final GroupTable table;
        boolean written;

        // By group, and only where a window can fire more than once.
        long[] unwrittenRows = LongArrays.EMPTY_ARRAY;
        int[] firings = IntArrays.EMPTY_ARRAY;

        /** The groups that wait for the clock, or for a flush. */
        final IntArrayList waiting = new IntArrayList();

        Window(long start, long end, GroupTable table) {
            this.start = start;
            this.end = end;
            this.table = table;
            table.meter().add(OVERHEAD);
        }

        void track(int group) {
            int known = firings.length;
            if (group >= known) {
                firings = IntArrays.grow(firings, group + 1);
                unwrittenRows = LongArrays.ensureCapacity(unwrittenRows, firings.length);
                table.meter().add(16L * (firings.length - known));
            }
        }
    }

    /** Null unless a row may be in more windows than its first. */
    private final @Nullable WindowGrid overlapping;

    private final boolean firesOnce;
    private final boolean hasPanes;
    private final NavigableMap<Bounds, Window> open = new TreeMap<>();
    private final NavigableMap<Bounds, Window> written = new TreeMap<>();
    private @Nullable Window recent;
    private int expectedGroups = 1;

    SeparateWindows(Context context, HeapMeter meter) {
        super(context, meter);

        overlapping = context.spec().shape().overlaps() ? context.spec().shape().grid() : null;
        hasPanes = firing.hasPanes();
        firesOnce = !firing.corrects() && !firing.countsByWindow();
    }

    @Override
    public void add(Arrival arrival, long watermark) {
        horizon.moveTo(watermark);
        boolean corrected = addTo(arrival.start, arrival.end, arrival);
        if (overlapping != null) {
            long last = overlapping.lastEndOf(arrival.end);
            for (long end = overlapping.next(arrival.end); end <= last; end = overlapping.next(end)) {
                corrected |= addTo(overlapping.startOf(end), end, arrival);
            }
        }
        if (corrected) {
            results.corrected();
        }
        if (arrival.end <= horizon.finalized) {
            results.tooLate(arrival, horizon.watermark);
        }
    }

    /** Tells whether that corrected a closed window. */
    private boolean addTo(long start, long end, Arrival arrival) {
        if (end <= horizon.finalized) {
            return false;
        }
        Window window = recent;
        if (window == null || window.end != end || window.start != start) {
            window = windowAt(start, end);
        }
        int group = window.table.groupOf(arrival.key);
        aggregates.add(window.table.accumulators(), group, arrival.row, arrival.time);
        if (!firesOnce) {
            noteRow(window, group);
        }
        return end <= horizon.closed;
    }

    private Window windowAt(long start, long end) {
        boolean isWritten = end <= horizon.written;
        NavigableMap<Bounds, Window> windows = isWritten ? written : open;
        Bounds bounds = new Bounds(start, end);
        Window window = windows.get(bounds);
        if (window == null) {
            // The next window is likely to be as large as the last. A stray row's must not be made so.
            int expected = open.size() < 2 && !isWritten ? expectedGroups : 1;
            window = new Window(start, end, new GroupTable(aggregates, expected, meter));
            window.written = isWritten;
            windows.put(bounds, window);
            schedule();
        }
        recent = window;
        return window;
    }

    private void noteRow(Window window, int group) {
        window.track(group);
        long rows = ++window.unwrittenRows[group];
        if (window.written && hasPanes) {
            fire(window, group, Timing.LATE);
        } else if (!window.written && rows == firing.earlyEveryRows()) {
            fire(window, group, Timing.EARLY);
        } else if (rows == 1 && (window.written || firing.earlyEveryMillis() > 0)) {
            window.waiting.add(group);
        }
    }

    private void fire(Window window, int group, Timing timing) {
        int earlier = 0;
        if (!firesOnce) {
            earlier = window.firings[group]++;
            window.unwrittenRows[group] = 0;
        }
        if (hasPanes) {
            results.pane(earlier, timing);
        }
        window.table.keyOf(group, key);
        results.window(window.start, window.end);
        RowKind kind = earlier == 0 || hasPanes ? RowKind.INSERT : RowKind.UPDATE_AFTER;
        results.write(kind, key, window.table.accumulators(), group);
        if (firing.panes() == Firing.Panes.DISCARDING) {
            window.table.accumulators().clear(group);
        }
    }

    private void fireWaiting(Window window, Timing timing) {
        for (int i = 0; i < window.waiting.size(); i++) {
            int group = window.waiting.getInt(i);
            if (window.unwrittenRows[group] > 0) {
                fire(window, group, timing);
            }
        }
        window.waiting.clear();
    }

    @Override
    public void advance(long watermark) {
        horizon.moveTo(watermark);
        recent = null;
        while (!written.isEmpty() && written.firstKey().end <= horizon.finalized) {
            Window window = written.pollFirstEntry().getValue();
            fireWaiting(window, Timing.LATE);
            window.table.meter().release();
        }
        while (!open.isEmpty() && open.firstKey().end <= horizon.written) {
            Window window = open.pollFirstEntry().getValue();
            close(window);
            if (window.end <= horizon.finalized) {
                window.table.meter().release();
            } else {
                written.put(new Bounds(window.start, window.end), window);
            }
        }
        schedule();
    }

    private void close(Window window) {
        // An accumulating pane marks the close even with no new rows. An empty discarding one would say nothing.
        boolean always = firesOnce || firing.panes() == Firing.Panes.ACCUMULATING;
        for (int group = 0; group < window.table.size(); group++) {
            if (always || window.unwrittenRows[group] > 0) {
                fire(window, group, Timing.ON_TIME);
            }
        }
        window.waiting.clear();
        window.written = true;
        expectedGroups = window.table.size() + window.table.size() / 16;
    }

    private void schedule() {
        due = nextWrite();
        if (!written.isEmpty()) {
            due = Math.min(due, horizon.finalizesAt(written.firstKey().end));
        }
    }

    @Override
    public void flush() {
        written.values().forEach(window -> fireWaiting(window, Timing.LATE));
    }

    @Override
    public void fireEarly() {
        open.values().forEach(window -> fireWaiting(window, Timing.EARLY));
    }

    @Override
    public boolean isEmpty() {
        return open.isEmpty() && written.isEmpty();
    }

    @Override
    public long nextWrite() {
        return open.isEmpty() ? Watermarks.END : horizon.writesAt(open.firstKey().end);
    }

    @Override
    public void write(DataOutputView out) throws IOException {
        for (NavigableMap<Bounds, Window> windows : List.of(open, written)) {
            out.writeInt(windows.size());
            for (Window window : windows.values()) {
                out.writeLong(window.start);
                out.writeLong(window.end);
                window.table.write(out);
                for (int group = 0; !firesOnce && group < window.table.size(); group++) {
                    out.writeLong(window.unwrittenRows[group]);
                    out.writeInt(window.firings[group]);
                }
            }
        }
    }

    @Override
    public void read(DataInputView in, long watermark) throws IOException {
        horizon.moveTo(watermark);
        readWindows(in, open, false);
        readWindows(in, written, true);
        schedule();
    }

    private void readWindows(DataInputView in, NavigableMap<Bounds, Window> windows, boolean areWritten)
            throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            Window window = new Window(in.readLong(), in.readLong(), GroupTable.read(aggregates, meter, in));
            window.written = areWritten;
            for (int group = 0; !firesOnce && group < window.table.size(); group++) {
                window.track(group);
                window.unwrittenRows[group] = in.readLong();
                window.firings[group] = in.readInt();
                if (window.unwrittenRows[group] > 0 && firing.earlyEveryMillis() > 0) {
                    window.waiting.add(group);
                }
            }
            windows.put(new Bounds(window.start, window.end), window);
        }
    }
}
