package dev.weir.engine.sink;

import dev.weir.engine.pgtype.CopyBuffer;
import java.nio.ByteBuffer;

/** Encoded rows on their way to the sink: whether they are changes, how many there are, and then the rows. */
final class RowChunk {
    static final int HEADER_BYTES = 1 + Integer.BYTES;

    private RowChunk() {}

    static void begin(CopyBuffer buffer, boolean changes) {
        buffer.putByte(changes ? 1 : 0);
        buffer.putInt(0);
    }

    static byte[] end(CopyBuffer buffer, int rows) {
        buffer.setInt(1, rows);
        return buffer.drain();
    }

    /** A change is an upsert or a delete, and starts with a field that is true for a delete. Other rows are new. */
    static boolean holdsChanges(byte[] chunk) {
        return chunk[0] == 1;
    }

    static int rows(byte[] chunk) {
        return ByteBuffer.wrap(chunk).getInt(1);
    }
}
