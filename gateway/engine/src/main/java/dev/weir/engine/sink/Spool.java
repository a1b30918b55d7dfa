package dev.weir.engine.sink;

import dev.weir.engine.pgtype.CopyBuffer;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Encoded rows that wait for their commit: in memory at first, and in a nameless file once there are many. */
final class Spool extends OutputStream {
    private static final int MEMORY_BYTES = 1 << 20;
    private static final int BLOCK_BYTES = 1 << 16;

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

    @Override
    public void write(int one) throws IOException {
        write(new byte[] {(byte) one});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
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
            InputStream rows = input();
            byte[] block = new byte[BLOCK_BYTES];
            for (int length = rows.read(block); length >= 0; length = rows.read(block)) {
                copy.write(block, 0, length);
            }
            return copy.finish();
        }
    }

    /** All the rows. No more may be written afterwards. */
    InputStream input() throws IOException {
        InputStream rest = new ByteArrayInputStream(tail.array(), 0, tail.size());
        if (file == null) {
            return rest;
        }
        InputStream onDisk = CloseShieldInputStream.wrap(Channels.newInputStream(file.position(0)));
        return new BufferedInputStream(new SequenceInputStream(onDisk, rest), BLOCK_BYTES);
    }

    void save(DataOutputStream out) throws IOException {
        out.writeLong(bytes());
        input().transferTo(out);
    }

    void load(DataInputStream in) throws IOException {
        long length = in.readLong();
        if (IOUtils.copyLarge(in, this, 0, length) < length) {
            throw new EOFException();
        }
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
