package dev.weir.engine.operator.window;

import dev.weir.engine.state.Sharding;
import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.core.memory.DataOutputViewStreamWrapper;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;

/**
 * The stored form of a shard's {@link Windows}: an image of them, then what has been done to them since. A checkpoint
 * appends only the new events. Once those outweigh the windows themselves it writes a new image instead, so the bytes
 * written follow the input, and the bytes kept follow the open windows.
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
    private final RowDataSerializer rows;

    /** How many times the windows' weight it may reach. Shards differ, so they don't all write images at once. */
    private final double allowance;

    private DataOutputSerializer unsaved = new DataOutputSerializer(1);

    /** False until there is an image, and once a new one is called for; so a job with no checkpoints pays nothing. */
    private boolean recording;

    /** Blocks are numbered -1, -2… */
    private int blockCount;

    private long storedBytes;

    Journal(Blocks blocks, RowDataSerializer rows, int shard) {
        this.allowance = 1 + (double) shard / Sharding.SHARDS;
        this.blocks = blocks;
        this.rows = rows;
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

    void recordRow(Arrival arrival, long watermark, long windowBytes) throws IOException {
        if (recording) {
            record(Event.ROW, watermark);
            unsaved.writeLong(arrival.time);
            rows.serialize(arrival.row, unsaved);
            stopIfOutweighing(windowBytes);
        }
    }

    void record(Event event, long watermark) throws IOException {
        if (recording) {
            unsaved.writeByte(event.ordinal());
            unsaved.writeLong(watermark);
        }
    }

    private void stopIfOutweighing(long windowBytes) {
        if (storedBytes + unsaved.length() > allowance * windowBytes) {
            recording = false;
            unsaved = new DataOutputSerializer(1);
        }
    }

    /** @param windows flushed, and advanced to the watermark */
    void save(Windows windows, long watermark, long windowBytes) throws IOException {
        stopIfOutweighing(windowBytes);
        if (recording && !windows.isEmpty()) {
            record(Event.FLUSH, watermark);
            storeUnsaved();
        } else {
            replaceImage(windows, watermark);
        }
        unsaved = new DataOutputSerializer(1);
    }

    private void replaceImage(Windows windows, long watermark) throws IOException {
        int former = blockCount;
        blockCount = 0;
        storedBytes = 0;
        unsaved.clear();
        recording = !windows.isEmpty();
        if (recording) {
            DataOutputView out = new DataOutputViewStreamWrapper(new ImageOutput());
            out.writeLong(watermark);
            windows.write(out);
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

    /** Rebuilds empty windows as they were saved, and gives the watermark that they had reached. */
    long restore(Windows windows, Arrival arrival, Horizon horizon) throws IOException {
        if (isEmpty()) {
            return Watermarks.NONE;
        }
        DataInputViewStreamWrapper in = new DataInputViewStreamWrapper(new StoredInput());
        horizon.moveTo(in.readLong());
        windows.read(in, horizon);
        for (int event = in.read(); event >= 0; event = in.read()) {
            if (horizon.moveTo(in.readLong()).watermark >= windows.due()) {
                windows.advance(horizon);
            }
            switch (EVENTS[event]) {
                case ROW -> {
                    long time = in.readLong();
                    arrival.set(rows.deserialize(in), time);
                    windows.add(arrival, horizon);
                }
                case FLUSH -> windows.flush();
                case EARLY_FIRING -> windows.fireEarly();
            }
        }
        recording = true;
        return horizon.watermark;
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

    private final class StoredInput extends InputStream {
        private byte[] block = {};
        private int position;
        private int blocksRead;

        @Override
        public int read() throws IOException {
            return hasMore() ? Byte.toUnsignedInt(block[position++]) : -1;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (!hasMore()) {
                return length == 0 ? 0 : -1;
            }
            int count = Math.min(length, block.length - position);
            System.arraycopy(block, position, into, offset, count);
            position += count;
            return count;
        }

        private boolean hasMore() throws IOException {
            while (position == block.length && blocksRead < blockCount) {
                block = blocks.get(- ++blocksRead);
                position = 0;
            }
            return position < block.length;
        }
    }
}
