package dev.weir.engine.operator.window;

import dev.weir.engine.time.Watermarks;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Rows that a shard has put off for want of memory, each until a watermark. It is an external sort: rows are buffered,
 * sorted, stored in chunks, and merged as they are taken, by that watermark and then by arrival.
 *
 * <p>An entry is the watermark, the row's time, and the row as Flink serializes it, which begins with its length.
 */
final class DeferredRows {
    private static final int LENGTH_AT = 2 * Long.BYTES;

    private static final class Chunk {
        final long number;
        final int length;
        int position;
        long due;
        byte @Nullable [] bytes;

        Chunk(long number, int length, int position, long due) {
            this.number = number;
            this.length = length;
            this.position = position;
            this.due = due;
        }
    }

    private final Blocks blocks;
    private final RowDataSerializer rows;
    private final int chunkBytes;
    private final PriorityQueue<Chunk> chunks = new PriorityQueue<>(
            Comparator.<Chunk>comparingLong(chunk -> chunk.due).thenComparingLong(chunk -> chunk.number));
    private final DataInputDeserializer reader = new DataInputDeserializer();
    private final IntArrayList starts = new IntArrayList();
    private final LongArrayList dues = new LongArrayList();
    private DataOutputSerializer buffer = new DataOutputSerializer(1);
    private long bufferDue = Watermarks.END;
    private @Nullable Chunk newest;

    /** Blocks are numbered 1, 2… */
    private long lastNumber;

    private long storedBytes;

    DeferredRows(Blocks blocks, RowDataSerializer rows, int chunkBytes) {
        this.blocks = blocks;
        this.rows = rows;
        this.chunkBytes = chunkBytes;
    }

    boolean isEmpty() {
        return starts.isEmpty() && chunks.isEmpty();
    }

    /** The lowest watermark that a row waits for, or {@code END}. */
    long due() {
        return chunks.isEmpty() ? bufferDue : Math.min(bufferDue, chunks.element().due);
    }

    long bufferedBytes() {
        return buffer.length() + 12L * starts.size();
    }

    long storedBytes() {
        return storedBytes;
    }

    void add(Arrival arrival, long due) throws IOException {
        if (newest != null) {
            reopenIfShort(newest);
            newest = null;
        }
        beginEntry(due);
        buffer.writeLong(due);
        buffer.writeLong(arrival.time);
        rows.serialize(arrival.row, buffer);
    }

    private void beginEntry(long due) {
        starts.add(buffer.length());
        dues.add(due);
        bufferDue = Math.min(bufferDue, due);
    }

    /** Otherwise every checkpoint would leave a small chunk behind. */
    private void reopenIfShort(Chunk chunk) throws IOException {
        if (chunk.length < chunkBytes && chunks.remove(chunk)) {
            ByteBuffer entries = ByteBuffer.wrap(blocks.get(chunk.number));
            for (int at = chunk.position; at < chunk.length; at += entryLength(entries, at)) {
                beginEntry(entries.getLong(at));
                buffer.write(entries.array(), at, entryLength(entries, at));
            }
            drop(chunk);
        }
    }

    private static int entryLength(ByteBuffer entries, int at) {
        return LENGTH_AT + Integer.BYTES + entries.getInt(at + LENGTH_AT);
    }

    /** Moves the buffer to the store. */
    void store() throws IOException {
        if (starts.isEmpty()) {
            return;
        }
        int[] order = new int[starts.size()];
        Arrays.setAll(order, i -> i);
        long[] keys = dues.elements();
        IntArrays.stableSort(order, (left, right) -> Long.compare(keys[left], keys[right]));
        ByteBuffer entries = ByteBuffer.wrap(buffer.getSharedBuffer());
        DataOutputSerializer chunk = new DataOutputSerializer(chunkBytes);
        for (int i = 0; i < order.length; i++) {
            int at = starts.getInt(order[i]);
            chunk.write(entries.array(), at, entryLength(entries, at));
            if (chunk.length() >= chunkBytes || i == order.length - 1) {
                storeChunk(chunk.getCopyOfBuffer());
                chunk.clear();
            }
        }
        buffer = new DataOutputSerializer(1);
        bufferDue = Watermarks.END;
        starts.clear();
        starts.trim();
        dues.clear();
        dues.trim();
    }

    private void storeChunk(byte[] bytes) throws IOException {
        newest = new Chunk(++lastNumber, bytes.length, 0, ByteBuffer.wrap(bytes).getLong());
        blocks.put(newest.number, bytes);
        chunks.add(newest);
        storedBytes += bytes.length;
    }

    /** Takes the row that is {@link #due} first. Only after {@link #store}. */
    void take(Arrival into) throws IOException {
        Chunk chunk = chunks.remove();
        if (chunk.bytes == null) {
            chunk.bytes = blocks.get(chunk.number);
        }
        int body = chunk.position + Long.BYTES;
        reader.setBuffer(chunk.bytes, body, chunk.length - body);
        long time = reader.readLong();
        into.set(rows.deserialize(reader), time);
        chunk.position = reader.getPosition();
        if (chunk.position < chunk.length) {
            chunk.due = reader.readLong();
            chunks.add(chunk);
        } else {
            drop(chunk);
        }
    }

    private void drop(Chunk chunk) throws IOException {
        blocks.remove(chunk.number);
        storedBytes -= chunk.length;
        chunk.bytes = null;
    }

    /** Lets go of the chunks that were read in part. */
    void unload() {
        chunks.forEach(chunk -> chunk.bytes = null);
    }

    /** Only after {@link #store}. */
    void writeIndex(DataOutputView out) throws IOException {
        out.writeInt(chunks.size());
        for (Chunk chunk : chunks) {
            out.writeLong(chunk.number);
            out.writeInt(chunk.length);
            out.writeInt(chunk.position);
            out.writeLong(chunk.due);
        }
    }

    void readIndex(DataInputView in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            Chunk chunk = new Chunk(in.readLong(), in.readInt(), in.readInt(), in.readLong());
            chunks.add(chunk);
            storedBytes += chunk.length;
            lastNumber = Math.max(lastNumber, chunk.number);
        }
    }
}
