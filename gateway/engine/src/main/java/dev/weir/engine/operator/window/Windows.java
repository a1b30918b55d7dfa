package dev.weir.engine.operator.window;

import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * The windows of some keys, on the heap. An implementation is deterministic: its state depends only on the calls made,
 * and not on the steps in which the horizon moved between them. That is what lets a {@link Journal} restore it.
 */
interface Windows {
    /** Everything that was {@link #due} at this horizon has been done. */
    void add(Arrival arrival, Horizon horizon);

    /** The next watermark at which {@link #advance} may have work; {@code END} if none comes sooner. */
    long due();

    /** Writes the windows that have closed, and forgets those that are final. */
    void advance(Horizon horizon);

    /** Writes the corrections that have built up. */
    void flush();

    /** Writes the open windows that have new rows. */
    void fireEarly();

    boolean isEmpty();

    /** The watermark at which the next open window is written, or {@code END}. */
    long nextWrite(Horizon horizon);

    /** The earliest start, on the wall clock, of a session that is not final, or {@code END}. */
    default long keptFrom() {
        return Long.MAX_VALUE;
    }

    /** Only after {@link #flush}. */
    void write(DataOutputView out) throws IOException;

    /** Only while empty. */
    void read(DataInputView in, Horizon horizon) throws IOException;
}
