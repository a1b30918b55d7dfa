package dev.weir.engine.operator.join;

import dev.weir.engine.state.RowBuffer;
import dev.weir.engine.state.Sharding;
import dev.weir.engine.state.StateVersion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.table.data.RowData;

/**
 * Rows of one shard and one window, as they are sent and stored: a byte with the shard, the window's end, and then the
 * entries of a {@link RowBuffer} without stamps. The first byte's top two bits are the format's version, which is 0.
 */
public final class RowBlock {
    private static final int HEADER_BYTES = Byte.BYTES + Long.BYTES;

    private RowBlock() {}

    static RowBuffer newBuffer() {
        return new RowBuffer(0, Integer.MAX_VALUE);
    }

    static byte[] of(int shard, long windowEnd, RowBuffer rows) throws IOException {
        DataOutputSerializer block = new DataOutputSerializer(Math.toIntExact(HEADER_BYTES + rows.bytes()));
        block.writeByte(shard);
        block.writeLong(windowEnd);
        rows.write(block);
        return block.getSharedBuffer();
    }

    static long windowEnd(byte[] block) {
        return ByteBuffer.wrap(block).getLong(Byte.BYTES);
    }

    /** The rows are views of the block, and may be kept. */
    static void forEachRow(byte[] block, int width, Consumer<RowData> action) {
        StateVersion.check("a window join's rows", Byte.toUnsignedInt(block[0]) / Sharding.SHARDS, 0);
        RowBuffer.Entry.at(block, HEADER_BYTES, 0).forEachFromHere(entry -> action.accept(entry.row(width)));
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
