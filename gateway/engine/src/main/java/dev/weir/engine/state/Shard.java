package dev.weir.engine.state;

import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/**
 * The state of one share of the keys: on the heap, or only in their {@link Journal}. A shard <em>lags</em> while it
 * is off the heap or has {@link DeferredRows}. It then ignores watermarks until told to catch up, which has the same
 * outcome as if it had kept pace.
 */
final class Shard<R extends KeyedRow> {
    /** Of the index, the journal and the deferred rows. That of 0.1.0 is 1. */
    private static final int FORMAT_VERSION = 3;

    private static final long INDEX_BLOCK = 0;

    /** Arrays that grew for a burst are let go once it has passed. */
    private static final long MAX_EMPTY_BYTES = 1024;

    private final ShardState.Factory<R> factory;

    /** For going over stored rows. */
    private final R replayed;

    private final Blocks blocks;
    private final Journal journal;
    final DeferredRows deferred;
    private HeapMeter meter = new HeapMeter();
    private @Nullable ShardState<R> state;
    private boolean lags;

    /** The watermark that the state has been brought to. */
    private long reached = Watermarks.NONE;

    private boolean stateChanged;
    private boolean indexChanged;
    private boolean hasRowsToFireEarly;

    // What the state said when it was last saved.
    private long savedDue = Watermarks.END;
    private long savedNextWrite = Watermarks.END;

    Shard(int number, ShardState.Factory<R> factory, R replayed, Blocks blocks, int chunkBytes) throws IOException {
        this.factory = factory;
        this.replayed = replayed;
        this.blocks = blocks;
        journal = new Journal(blocks, number);
        deferred = new DeferredRows(blocks, chunkBytes);
        byte[] index = blocks.find(INDEX_BLOCK);
        if (index == null) {
            state = factory.newState(meter);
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
        return deferred.isEmpty() && (state == null ? journal.isEmpty() : state.isEmpty());
    }

    /** The next watermark at which there may be work. */
    long due() {
        long due = state == null ? savedDue : state.due();
        return lags ? Math.min(due, deferred.due()) : due;
    }

    /** Only while it doesn't lag, or by {@link #catchUp}. */
    void add(R row, long watermark) throws IOException {
        load().add(row, watermark);
        journal.recordRow(row, watermark, meter.bytes());
        reached = watermark;
        stateChanged = true;
        hasRowsToFireEarly = true;
    }

    /** The row is added when it can wait no longer, as of that watermark. */
    void defer(R row, long watermark) {
        deferred.add(row, Math.max(watermark, row.canWaitThrough()));
        lags = true;
        indexChanged = true;
    }

    /** Only while it doesn't lag, or by {@link #catchUp}. */
    void advance(long watermark) throws IOException {
        ShardState<R> loaded = load();
        if (watermark >= loaded.due()) {
            loaded.advance(watermark);
            stateChanged = true;
            if (loaded.isEmpty() && meter.bytes() > MAX_EMPTY_BYTES) {
                meter = new HeapMeter();
                state = factory.newState(meter);
            }
        }
        reached = watermark;
    }

    /** @param wholly whether to stop lagging, rather than do only what the watermark calls for */
    void catchUp(long watermark, boolean wholly) throws IOException {
        if (!wholly && due() > watermark) {
            return;
        }
        load();
        deferred.store();
        while (!deferred.isEmpty() && (wholly || deferred.due() <= watermark)) {
            long at = Math.min(deferred.due(), watermark);
            advance(at);
            deferred.take(replayed);
            add(replayed, at);
            indexChanged = true;
        }
        deferred.unload();
        advance(watermark);
        lags = !deferred.isEmpty();
    }

    void fireEarly() throws IOException {
        if (hasRowsToFireEarly) {
            load().fireEarly();
            journal.record(Journal.Event.EARLY_FIRING, reached);
            hasRowsToFireEarly = false;
            stateChanged = true;
        }
    }

    /** Writes the corrections that have built up. */
    void flush() throws IOException {
        if (state != null && stateChanged) {
            state.flush();
            journal.record(Journal.Event.FLUSH, reached);
        }
    }

    private ShardState<R> load() throws IOException {
        if (state == null) {
            state = factory.newState(meter);
            factory.setMuted(true);
            reached = Math.max(reached, journal.restore(state, replayed));
            factory.setMuted(false);
        }
        return state;
    }

    void evict() throws IOException {
        flush();
        saveState();
        state = null;
        meter = new HeapMeter();
        lags = true;
    }

    /** Brings keyed state up to date. Only after {@link #flush}. */
    void save() throws IOException {
        saveState();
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

    private void saveState() throws IOException {
        if (state != null && stateChanged) {
            journal.save(state, reached, meter.bytes());
            savedDue = state.due();
            savedNextWrite = state.nextWrite();

            stateChanged = false;
            indexChanged = true;
        }
    }

    private byte[] writeIndex() throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(64);
        out.writeInt(FORMAT_VERSION);
        out.writeLong(savedDue);
        out.writeLong(savedNextWrite);

        journal.writeIndex(out);
        deferred.writeIndex(out);
        return out.getCopyOfBuffer();
    }

    private void readIndex(DataInputDeserializer in) throws IOException {
        int version = StateVersion.check("an operator's state", in.readInt(), FORMAT_VERSION);
        savedDue = in.readLong();
        savedNextWrite = in.readLong();
        if (version < 3) {
            // The start of the oldest session, which nothing needs.
            in.skipBytesToRead(Long.BYTES);
        }
        journal.readIndex(in);
        deferred.readIndex(in);
    }

    /** What evicting it would free. */
    long evictableBytes() {
        return state == null ? 0 : meter.bytes() + journal.heapBytes();
    }

    /** The stored bytes that have no counterpart on the heap. */
    long offHeapBytes() {
        return deferred.storedBytes() + (state == null ? journal.storedBytes() : 0);
    }

    long stateBytes() {
        return isEmpty() ? 0 : meter.bytes() + deferred.bufferedBytes() + offHeapBytes();
    }

    /** The watermark at which the next result is written, or {@code END}; a lower bound where rows are deferred. */
    long nextWrite() {
        long next = state == null ? savedNextWrite : state.nextWrite();
        return deferred.isEmpty() ? next : Math.min(next, deferred.due() + 1);
    }
}
