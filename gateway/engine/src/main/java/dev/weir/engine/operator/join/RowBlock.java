package dev.weir.engine.operator.join;

import dev.weir.engine.state.Sharding;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.binary.BinarySegmentUtils;

/**
 * Rows of one shard and one window, as they are sent and stored: the shard, the window's end, and then each row's
 * length and its bytes in Flink's binary form. Stored state depends on this layout.
 */
public final class RowBlock {
    private static final int HEADER_BYTES = Byte.BYTES + Long.BYTES;

    private final DataOutputSerializer bytes = new DataOutputSerializer(256);

    RowBlock(int shard, long windowEnd) throws IOException {
        bytes.writeByte(shard);
        bytes.writeLong(windowEnd);
    }

    void add(BinaryRowData row) throws IOException {
        bytes.writeInt(row.getSizeInBytes());
        BinarySegmentUtils.copyToView(row.getSegments(), row.getOffset(), row.getSizeInBytes(), bytes);
    }

    int length() {
        return bytes.length();
    }

    byte[] toBytes() {
        return bytes.getCopyOfBuffer();
    }

    static long windowEnd(byte[] block) {
        return ByteBuffer.wrap(block).getLong(Byte.BYTES);
    }

    /** The rows are views of the block, and may be kept. */
    static void forEachRow(byte[] block, int width, Consumer<RowData> action) {
        MemorySegment[] memory = {MemorySegmentFactory.wrap(block)};
        for (int at = HEADER_BYTES; at < block.length; ) {
            int length = memory[0].getIntBigEndian(at);
            BinaryRowData row = new BinaryRowData(width);
            row.pointTo(memory, at + Integer.BYTES, length);
            action.accept(row);
            at += Integer.BYTES + length;
        }
    }

    /** Keys a block by its shard. */
    public static final class ByShard implements KeySelector<byte[], Integer> {
        private static final long serialVersionUID = 1L;

        @Override
        public Integer getKey(byte[] block) {
            return Sharding.flinkKeyOf(block[0]);
        }
    }
}
