package dev.weir.engine.connector.file;

import dev.weir.engine.format.Cut;
import dev.weir.engine.format.Decoder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a file.
 *
 * @param from where decoding starts
 * @param rowsBefore how many rows precede that place
 * @param rowsRead how many rows to leave out, counted from the file's first
 * @param expected the bytes to read, which must stay as they are meanwhile; null for whatever the file holds
 * @param held the file, if it no longer has its path
 * @param growing whether a writer may be in the middle of the last row
 */
record FileInput(
        Path file,
        Cut from,
        long rowsBefore,
        long rowsRead,
        @Nullable Fingerprint expected,
        @Nullable FileChannel held,
        boolean growing)
        implements Decoder.Input {

    static FileInput after(Path file, long rowsRead) {
        return new FileInput(file, Cut.START, 0, rowsRead, null, null, false);
    }

    @Override
    public long estimatedBytes() throws IOException {
        return (expected == null ? Files.size(file) : expected.size()) * (Compression.applies(file) ? 8 : 1);
    }

    @Override
    public InputStream content() throws IOException {
        InputStream stored = expected == null ? Files.newInputStream(file) : expected.openChecked(file, held);
        try {
            return Compression.undo(file, stored);
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
    }
}
