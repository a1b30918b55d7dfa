package dev.weir.engine.state;

import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.flink.core.memory.ByteArrayInputStreamWithPos;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.core.memory.DataOutputViewStreamWrapper;
import org.apache.flink.shaded.guava33.com.google.common.collect.Iterators;

/**
 * The stored form of a {@link ShardState}: an image of it, then what has been done to it since. A checkpoint appends only
 * the new events. Once those outweigh the state itself it writes a new image instead, so the bytes written follow the
 * input, and the bytes kept follow the state.
 *
 * <p>A shard with 1 MB of windows that gets 100 KB of rows between checkpoints writes an image, then ten blocks of rows,
 * and then an image in place of all eleven. To restore it, the image is read and the rows are added again, muted.
 */
final class Journal {
    enum Event {
        ROW,
        FLUSH,
        EARLY_FIRING
    }

    private static final Event[] EVENTS = Event.values();
    private static final int BLOCK_BYTES = 1 << 20;

    /** What a block costs beyond its bytes, so that many tiny ones also lead to a new image. */
    private static final int BLOCK_OVERHEAD = 128;

    private final Blocks blocks;

    /** How many times the state's weight it may reach. Shards differ, so they don't all write images at once. */
    private final double allowance;

    private DataOutputSerializer unsaved = new DataOutputSerializer(1);

    /** False until there is an image, and once a new one is called for; so a job with no checkpoints pays nothing. */
    private boolean recording;

    /** Blocks are numbered -1, -2… */
    private int blockCount;

    private long storedBytes;

    Journal(Blocks blocks, int shard) {
        this.allowance = 1 + (double) shard / Sharding.SHARDS;
        this.blocks = blocks;
    }

    boolean isEmpty() {
        return blockCount == 0;
    }

    long storedBytes() {
        return storedBytes;
    }

    long heapBytes() {
        return unsaved.getSharedBuffer().length;
    }

    void recordRow(KeyedRow row, long watermark, long stateBytes) throws IOException {
        if (recording) {
            record(Event.ROW, watermark);
            row.write(unsaved);
            stopIfOutweighing(stateBytes);
        }
    }

    void record(Event event, long watermark) throws IOException {
        if (recording) {
            unsaved.writeByte(event.ordinal());
            unsaved.writeLong(watermark);
        }
    }

    private void stopIfOutweighing(long stateBytes) {
        if (storedBytes + unsaved.length() > allowance * stateBytes) {
            recording = false;
            unsaved = new DataOutputSerializer(1);
        }
    }

    /** @param state flushed, and advanced to the watermark */
    void save(ShardState<?> state, long watermark, long stateBytes) throws IOException {
        stopIfOutweighing(stateBytes);
        if (recording && !state.isEmpty()) {
            record(Event.FLUSH, watermark);
            storeUnsaved();
        } else {
            replaceImage(state, watermark);
        }
        unsaved = new DataOutputSerializer(1);
    }

    private void replaceImage(ShardState<?> state, long watermark) throws IOException {
        int former = blockCount;
        blockCount = 0;
        storedBytes = 0;
        unsaved.clear();
        recording = !state.isEmpty();
        if (recording) {
            DataOutputView out = new DataOutputViewStreamWrapper(new ImageOutput());
            out.writeLong(watermark);
            state.write(out);
            storeUnsaved();
        }
        for (int block = blockCount + 1; block <= former; block++) {
            blocks.remove(-block);
        }
    }

    private void storeUnsaved() throws IOException {
        blocks.put(- ++blockCount, unsaved.getCopyOfBuffer());
        storedBytes += unsaved.length() + BLOCK_OVERHEAD;
        unsaved.clear();
    }

    /** Rebuilds an empty state as it was saved, and gives the watermark that it had reached. */
    <R extends KeyedRow> long restore(ShardState<R> state, R row) throws IOException {
        if (isEmpty()) {
            return Watermarks.NONE;
        }
        // One block at a time, since they may be far larger together than the state that comes of them.
        Iterator<InputStream> stored = IntStream.rangeClosed(1, blockCount)
                .<InputStream>mapToObj(block -> new ByteArrayInputStreamWithPos(blocks.get(-block)))
                .iterator();
        DataInputViewStreamWrapper in =
                new DataInputViewStreamWrapper(new SequenceInputStream(Iterators.asEnumeration(stored)));
        long watermark = in.readLong();
        state.read(in, watermark);
        for (int event = in.read(); event >= 0; event = in.read()) {
            watermark = in.readLong();
            if (watermark >= state.due()) {
                state.advance(watermark);
            }
            switch (EVENTS[event]) {
                case ROW -> {
                    row.read(in);
                    state.add(row, watermark);
                }
                case FLUSH -> state.flush();
                case EARLY_FIRING -> state.fireEarly();
            }
        }
        recording = true;
        return watermark;
    }

    void writeIndex(DataOutputView out) throws IOException {
        out.writeInt(blockCount);
        out.writeLong(storedBytes);
    }

    void readIndex(DataInputView in) throws IOException {
        blockCount = in.readInt();
        storedBytes = in.readLong();
    }

    /** Cuts an image into blocks as it is written, so that it is never whole on the heap. */
    private final class ImageOutput extends OutputStream {
        @Override
        public void write(int value) throws IOException {
            cutIfFull();
            unsaved.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            cutIfFull();
            unsaved.write(bytes, offset, length);
        }

        private void cutIfFull() throws IOException {
            if (unsaved.length() >= BLOCK_BYTES) {
                storeUnsaved();
            }
        }
    }
}
