package dev.weir.engine.sink;

import dev.weir.engine.pgtype.CopyBuffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Gathers encoded rows on their way to the sink into one record: whether they are changes, how many there are, and then
 * the rows. A change is an upsert or a delete, and starts with a field that is true for a delete. Other rows are new.
 */
final class RowChunk {
    static final int HEADER_BYTES = 1 + Integer.BYTES;
    private static final int FULL_BYTES = 60 * 1024;

    final CopyBuffer buffer = new CopyBuffer();
    private final Output<StreamRecord<byte[]>> output;
    private int rows;

    RowChunk(boolean changes, Output<StreamRecord<byte[]>> output) {
        this.output = output;
        buffer.putByte(changes ? 1 : 0);
        buffer.putInt(0);
    }

    /** Call after each row that is written to the buffer. */
    void endRow() {
        rows++;
        if (buffer.size() >= FULL_BYTES) {
            send();
        }
    }

    void send() {
        if (rows > 0) {
            buffer.setInt(1, rows);
            output.collect(new StreamRecord<>(Arrays.copyOf(buffer.array(), buffer.size())));
            buffer.truncate(HEADER_BYTES);
            rows = 0;
        }
    }

    static boolean holdsChanges(byte[] chunk) {
        return chunk[0] == 1;
    }

    static int rows(byte[] chunk) {
        return ByteBuffer.wrap(chunk).getInt(1);
    }
}
