package dev.weir.engine.operator.window;

import dev.weir.engine.state.HeapMeter;
import dev.weir.engine.state.StateVersion;
import dev.weir.engine.time.WallClock;
import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/**
 * The windows of one share of the keys: on the heap, or only in their {@link Journal}. A shard <em>lags</em> while it
 * is off the heap or has {@link DeferredRows}. It then ignores watermarks until told to catch up, which has the same
 * outcome as if it had kept pace.
 */
final class Shard {
    /** In format 1, sessions lay on the wall clock. */
    private static final int FORMAT_VERSION = 2;

    private static final long INDEX_BLOCK = 0;

    /** Arrays that grew for a burst are let go once it has passed. */
    private static final long MAX_EMPTY_BYTES = 1024;

    private final Workbench bench;
    private final Blocks blocks;
    private final Journal journal;
    private final DeferredRows deferred;
    private HeapMeter meter = new HeapMeter();
    private @Nullable Windows windows;
    private boolean lags;

    /** The watermark that the windows have been brought to. */
    private long reached = Watermarks.NONE;

    private boolean windowsChanged;
    private boolean indexChanged;
    private boolean hasRowsToFireEarly;

    // What the windows said when they were last saved.
    private long savedDue = Watermarks.END;
    private long savedNextWrite = Watermarks.END;
    private long savedKeptFrom = Watermarks.END;

    Shard(int number, Workbench bench, Blocks blocks, int chunkBytes) throws IOException {
        this.bench = bench;
        this.blocks = blocks;
        journal = new Journal(blocks, bench.rows(), number);
        deferred = new DeferredRows(blocks, bench.rows(), chunkBytes);
        byte[] index = blocks.find(INDEX_BLOCK);
        if (index == null) {
            windows = bench.newWindows(meter);
        } else {
            readIndex(new DataInputDeserializer(index));
            lags = true;
            hasRowsToFireEarly = true;
        }
    }

    boolean lags() {
        return lags;
    }

    boolean isEmpty() {
        return deferred.isEmpty() && (windows == null ? journal.isEmpty() : windows.isEmpty());
    }

    /** The next watermark at which there may be work. */
    long due() {
        long due = windows == null ? savedDue : windows.due();
        return lags ? Math.min(due, deferred.due()) : due;
    }

    /** Only while it doesn't lag, or by {@link #catchUp}. */
    void add(Arrival arrival, Horizon horizon) throws IOException {
        load().add(arrival, horizon);
        journal.recordRow(arrival, horizon.watermark, meter.bytes());
        reached = horizon.watermark;
        windowsChanged = true;
        hasRowsToFireEarly = true;
    }

    /** A row that is on time can wait until its window is about to close. Any other is replayed as of its arrival. */
    void defer(Arrival arrival, long watermark) throws IOException {
        boolean mayFire = bench.spec().firing().firesEarly();
        deferred.add(arrival, mayFire ? watermark : Math.max(watermark, arrival.onTimeThrough()));
        lags = true;
        indexChanged = true;
    }

    /** Only while it doesn't lag, or by {@link #catchUp}. */
    void advance(Horizon horizon) throws IOException {
        Windows loaded = load();
        if (horizon.watermark >= loaded.due()) {
            loaded.advance(horizon);
            windowsChanged = true;
            if (loaded.isEmpty() && meter.bytes() > MAX_EMPTY_BYTES) {
                meter = new HeapMeter();
                windows = bench.newWindows(meter);
            }
        }
        reached = horizon.watermark;
    }

    /** @param wholly whether to stop lagging, rather than do only what the watermark calls for */
    void catchUp(long watermark, boolean wholly) throws IOException {
        if (!wholly && due() > watermark) {
            return;
        }
        load();
        deferred.store();
        while (!deferred.isEmpty() && (wholly || deferred.due() <= watermark)) {
            Horizon horizon = bench.horizon().moveTo(Math.min(deferred.due(), watermark));
            advance(horizon);
            deferred.take(bench.arrival());
            add(bench.arrival(), horizon);
            indexChanged = true;
        }
        deferred.unload();
        advance(bench.horizon().moveTo(watermark));
        lags = !deferred.isEmpty();
    }

    void fireEarly() throws IOException {
        if (hasRowsToFireEarly) {
            load().fireEarly();
            journal.record(Journal.Event.EARLY_FIRING, reached);
            hasRowsToFireEarly = false;
            windowsChanged = true;
        }
    }

    /** Writes the corrections that have built up. */
    void flush() throws IOException {
        if (windows != null && windowsChanged) {
            windows.flush();
            journal.record(Journal.Event.FLUSH, reached);
        }
    }

    private Windows load() throws IOException {
        if (windows == null) {
            windows = bench.newWindows(meter);
            bench.results().setMuted(true);
            reached = Math.max(reached, journal.restore(windows, bench.arrival(), bench.horizon()));
            bench.results().setMuted(false);
        }
        return windows;
    }

    void evict() throws IOException {
        flush();
        saveWindows();
        windows = null;
        meter = new HeapMeter();
        lags = true;
    }

    void storeDeferred() throws IOException {
        deferred.store();
    }

    /** Brings keyed state up to date. Only after {@link #flush}. */
    void save() throws IOException {
        saveWindows();
        if (!indexChanged) {
            return;
        }
        deferred.store();
        if (isEmpty()) {
            blocks.remove(INDEX_BLOCK);
        } else {
            blocks.put(INDEX_BLOCK, writeIndex());
        }
        indexChanged = false;
    }

    private void saveWindows() throws IOException {
        if (windows != null && windowsChanged) {
            journal.save(windows, reached, meter.bytes());
            savedDue = windows.due();
            savedNextWrite = windows.nextWrite(bench.horizon());
            savedKeptFrom = windows.keptFrom();
            windowsChanged = false;
            indexChanged = true;
        }
    }

    private byte[] writeIndex() throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(64);
        out.writeInt(FORMAT_VERSION);
        out.writeLong(savedDue);
        out.writeLong(savedNextWrite);
        out.writeLong(savedKeptFrom);
        journal.writeIndex(out);
        deferred.writeIndex(out);
        return out.getCopyOfBuffer();
    }

    private void readIndex(DataInputDeserializer in) throws IOException {
        int version = StateVersion.check("its windows", in.readInt(), FORMAT_VERSION);
        savedDue = in.readLong();
        savedNextWrite = in.readLong();
        savedKeptFrom =
                version == 1 ? new WallClock(bench.spec().time().zone()).lastInstantOf(in.readLong()) : in.readLong();
        journal.readIndex(in);
        deferred.readIndex(in);
    }

    /** What evicting it would free. */
    long evictableBytes() {
        return windows == null ? 0 : meter.bytes() + journal.heapBytes();
    }

    long bufferedBytes() {
        return deferred.bufferedBytes();
    }

    /** The stored bytes that have no counterpart on the heap. */
    long offHeapBytes() {
        return deferred.storedBytes() + (windows == null ? journal.storedBytes() : 0);
    }

    long stateBytes() {
        return isEmpty() ? 0 : meter.bytes() + bufferedBytes() + offHeapBytes();
    }

    /** The watermark at which the next window is written, or {@code END}; a lower bound where rows are deferred. */
    long nextWrite() {
        long next = windows == null ? savedNextWrite : windows.nextWrite(bench.horizon());
        return deferred.isEmpty() ? next : Math.min(next, deferred.due() + 1);
    }

    /** The earliest start of a session that is not final, apart from deferred rows. */
    long keptFrom() {
        return windows == null || !windowsChanged ? savedKeptFrom : windows.keptFrom();
    }

    long firstDeferred() {
        return deferred.due();
    }
}
