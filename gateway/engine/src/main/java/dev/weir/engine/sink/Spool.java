package dev.weir.engine.sink;

import dev.weir.engine.pgtype.CopyBuffer;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encoded rows that wait for their commit: in memory at first, and in a nameless file once there are many. */
final class Spool implements Closeable {
    private static final int MEMORY_BYTES = 1 << 20;
    private static final int BLOCK_BYTES = 1 << 16;

    @FunctionalInterface
    private interface Reader<E extends Exception> {
        void accept(byte[] bytes, int offset, int length) throws E;
    }

    private final Path directory;
    private final CopyBuffer tail = new CopyBuffer();
    private @Nullable FileChannel file;
    private long fileBytes;

    Spool(Path directory) {
        this.directory = directory;
    }

    boolean isEmpty() {
        return bytes() == 0;
    }

    long bytes() {
        return fileBytes + tail.size();
    }

    void write(byte[] bytes, int offset, int length) throws IOException {
        int at = tail.extend(length);
        System.arraycopy(bytes, offset, tail.array(), at, length);
        if (tail.size() < MEMORY_BYTES) {
            return;
        }
        if (file == null) {
            file = FileChannel.open(
                    Files.createTempFile(directory, "weir", ".rows"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        ByteBuffer rest = ByteBuffer.wrap(tail.array(), 0, tail.size());
        while (rest.hasRemaining()) {
            fileBytes += file.write(rest);
        }
        tail.truncate(0);
    }

    /** Returns how many rows it copied. */
    long copyInto(Connection connection, String table, List<String> columns) throws IOException, SQLException {
        if (isEmpty()) {
            return 0;
        }
        try (CopyStream copy = new CopyStream(connection, table, columns, false)) {
            read(copy::write);
            return copy.finish();
        }
    }

    /** For one pass, after which nothing more is written. */
    InputStream input() throws IOException {
        InputStream rest = new ByteArrayInputStream(tail.array(), 0, tail.size());
        return file == null
                ? rest
                : new BufferedInputStream(
                        new SequenceInputStream(Channels.newInputStream(file.position(0)), rest), BLOCK_BYTES);
    }

    void save(DataOutputStream out) throws IOException {
        out.writeLong(bytes());
        read(out::write);
    }

    void load(DataInputStream in) throws IOException {
        byte[] block = new byte[BLOCK_BYTES];
        for (long left = in.readLong(); left > 0; left -= BLOCK_BYTES) {
            int length = (int) Math.min(left, BLOCK_BYTES);
            in.readFully(block, 0, length);
            write(block, 0, length);
        }
    }

    private <E extends Exception> void read(Reader<E> reader) throws IOException, E {
        if (file != null) {
            ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
            for (long position = 0; position < fileBytes; position += block.position()) {
                if (file.read(block.clear(), position) < 0) {
                    throw new IOException("A file of uncommitted rows ended early");
                }
                reader.accept(block.array(), 0, block.position());
            }
        }
        reader.accept(tail.array(), 0, tail.size());
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
