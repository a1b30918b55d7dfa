package dev.weir.engine.state;

import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * What an operator holds on the heap for the keys of one shard. It must be deterministic: it depends only on the calls
 * made, and not on the steps in which the watermark moved between them. That is what lets a {@link Journal} restore it.
 */
public interface ShardState<R extends KeyedRow> {
    /** Makes the parts of an operator's state, and silences them while they do again what they have done before. */
    interface Factory<R extends KeyedRow> {
        /** @param meter to be told of the heap that the state takes and frees */
        ShardState<R> newState(HeapMeter meter);

        R newRow();

        /** While it is muted the operator sends nothing, neither results nor ledger entries. */
        void setMuted(boolean muted);
    }

    /** Everything that was {@link #due} at this watermark has been done. The caller reuses the row. */
    void add(R row, long watermark);

    /** The next watermark at which {@link #advance} may have work; {@code END} if none comes sooner. */
    long due();

    /** Writes the results that the watermark calls for, and forgets what is final. */
    void advance(long watermark);

    /** Writes the corrections that have built up. */
    default void flush() {}

    /** Writes the results so far of what has new rows. */
    default void fireEarly() {}

    boolean isEmpty();

    /** The watermark at which the next result is written, or {@code END}. */
    default long nextWrite() {
        return due();
    }

    /** Only after {@link #flush}. A change to these bytes, or to those of anything in them, must keep the old readable. */
    void write(DataOutputView out) throws IOException;

    /** Only while empty. */
    void read(DataInputView in, long watermark) throws IOException;
}
