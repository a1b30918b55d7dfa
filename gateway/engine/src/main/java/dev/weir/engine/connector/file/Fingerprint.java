package dev.weir.engine.connector.file;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.CRC32;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a file still starts with the {@code size} bytes that it once had, by checksums of both ends of those.
 *
 * @param tail null in what 0.1.0 saved
 */
record Fingerprint(long size, long head, @Nullable Long tail) {
    static final int SAMPLE_BYTES = 4096;

    /** The file changed while it was being read. */
    static final class Mismatch extends IOException {
        private static final long serialVersionUID = 1L;
    }

    /** @throws EOFException if there are fewer bytes than that */
    static Fingerprint of(InputStream bytes, long size) throws IOException {
        int headBytes = (int) Math.min(size, SAMPLE_BYTES);
        int tailBytes = (int) Math.min(size - headBytes, SAMPLE_BYTES);
        long head = checksumOfNext(bytes, headBytes);
        bytes.skipNBytes(size - headBytes - tailBytes);
        return new Fingerprint(size, head, checksumOfNext(bytes, tailBytes));
    }

    /** Leaves the stream just after the bytes, if it has them. */
    boolean isStartOf(InputStream bytes) throws IOException {
        try {
            Fingerprint other = of(bytes, size);
            return other.head == head && (tail == null || tail.equals(other.tail));
        } catch (EOFException e) {
            return false;
        }
    }

    /** Judges by the first {@link #SAMPLE_BYTES} alone. */
    boolean mayBeStartOf(byte[] first) {
        int length = (int) Math.min(size, SAMPLE_BYTES);
        return first.length >= length && checksum(first, length) == head;
    }

    boolean isStartOf(Path file) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return isStartOf(bytes);
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    /**
     * These bytes of the file. Reading fails once the file has others, as after it was truncated and written again.
     *
     * @param held is read in place of the path, and stays open afterwards
     */
    InputStream openChecked(Path file, @Nullable FileChannel held) throws IOException {
        return held == null ? new Checked(FileChannel.open(file)) : CloseShieldInputStream.wrap(new Checked(held));
    }

    boolean isStartOf(FileChannel file) throws IOException {
        return isStartOf(Channels.newInputStream(file.position(0)));
    }

    private static long checksumOfNext(InputStream bytes, int length) throws IOException {
        byte[] next = bytes.readNBytes(length);
        if (next.length < length) {
            throw new EOFException();
        }
        return checksum(next, length);
    }

    private static long checksum(byte[] bytes, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, length);
        return checksum.getValue();
    }

    private final class Checked extends InputStream {
        private final FileChannel channel;
        private long at;

        Checked(FileChannel channel) {
            this.channel = channel;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (at >= size) {
                return -1;
            }
            int count = channel.read(ByteBuffer.wrap(into, offset, (int) Math.min(length, size - at)), at);
            // Checked afterwards, since only then is it known that the bytes came from the same content.
            if (count < 0 || !isStartOf(channel)) {
                throw new Mismatch();
            }
            at += count;
            return count;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public long skip(long count) {
            long skipped = Math.min(count, size - at);
            at += skipped;
            return skipped;
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
