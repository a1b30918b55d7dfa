package dev.weir.engine.state;

import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Rows that a shard has put off for want of memory, each until a watermark. It is an external sort: rows are buffered,
 * sorted, stored in chunks, and merged as they are taken, by that watermark and then by arrival.
 *
 * <p>A chunk is a page of a {@link RowBuffer}, whose stamps are that watermark and the row's time.
 */
final class DeferredRows {
    private static final int STAMPS = 2;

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

    private final int chunkBytes;
    private final PriorityQueue<Chunk> chunks = new PriorityQueue<>(
            Comparator.<Chunk>comparingLong(chunk -> chunk.due).thenComparingLong(chunk -> chunk.number));
    private RowBuffer buffer;
    private long bufferDue = Watermarks.END;
    private @Nullable Chunk newest;

    /** Blocks are numbered 1, 2… */
    private long lastNumber;

    private long storedBytes;

    DeferredRows(Blocks blocks, int chunkBytes) {
        this.blocks = blocks;
        buffer = new RowBuffer(STAMPS, chunkBytes);
        this.chunkBytes = chunkBytes;
    }

    boolean isEmpty() {
        return buffer.size() == 0 && chunks.isEmpty();
    }

    /** The lowest watermark that a row waits for, or {@code END}. */
    long due() {
        return chunks.isEmpty() ? bufferDue : Math.min(bufferDue, chunks.element().due);
    }

    long bufferedBytes() {
        return buffer.bytes();
    }

    long storedBytes() {
        return storedBytes;
    }

    void add(KeyedRow row, long due) {
        // Otherwise every checkpoint would leave a small chunk behind.
        if (newest != null && newest.length < chunkBytes && chunks.remove(newest)) {
            RowBuffer.Entry.at(blocks.get(newest.number), newest.position, STAMPS)
                    .forEachFromHere(buffer::add);
            bufferDue = Math.min(bufferDue, newest.due);
            drop(newest);
        }
        newest = null;
        buffer.stamp(due).stamp(row.time).add(row.serializer.toBinaryRow(row.row));
        bufferDue = Math.min(bufferDue, due);
    }

    /** Moves the buffer to the store. */
    void store() {
        if (buffer.size() > 0) {
            buffer.sort();
            buffer.pages().forEach(this::storeChunk);
            buffer = new RowBuffer(STAMPS, chunkBytes);
            bufferDue = Watermarks.END;
        }
    }

    private void storeChunk(byte[] bytes) {
        newest = new Chunk(++lastNumber, bytes.length, 0, ByteBuffer.wrap(bytes).getLong());
        blocks.put(newest.number, bytes);
        chunks.add(newest);
        storedBytes += bytes.length;
    }

    /** Takes the row that is {@link #due} first. Only after {@link #store}. */
    void take(KeyedRow into) {
        Chunk chunk = chunks.remove();
        if (chunk.bytes == null) {
            chunk.bytes = blocks.get(chunk.number);
        }
        RowBuffer.Entry entry = RowBuffer.Entry.at(chunk.bytes, chunk.position, STAMPS);
        into.set(entry.row(into.serializer.getArity()), entry.stamp(1));
        chunk.position = entry.end();
        if (chunk.position < chunk.length) {
            chunk.due = ByteBuffer.wrap(chunk.bytes).getLong(chunk.position);
            chunks.add(chunk);
        } else {
            drop(chunk);
        }
    }

    private void drop(Chunk chunk) {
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
