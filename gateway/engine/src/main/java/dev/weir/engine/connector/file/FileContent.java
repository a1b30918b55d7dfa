package dev.weir.engine.connector.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ProxyInputStream;

/** Compares what files hold, whether or not they are compressed. */
final class FileContent {
    /** How a file stands to the content of a mark. */
    enum Match {
        OTHER,
        SAME,
        LONGER
    }

    private static final int BLOCK_BYTES = 64 << 10;

    private FileContent() {}

    /** An archive that is damaged, or still being written, ends where its text can no longer be had. */
    static InputStream open(Path file) throws IOException {
        InputStream stored = Files.newInputStream(file);
        if (!Compression.applies(file)) {
            return stored;
        }
        try {
            return new ProxyInputStream(Compression.undo(file, stored)) {
                @Override
                protected void handleIOException(IOException fault) {
                    IOUtils.closeQuietly(in);
                    in = InputStream.nullInputStream();
                }
            };
        } catch (IOException e) {
            stored.close();
            return InputStream.nullInputStream();
        }
    }

    static Match match(FileMark mark, Path file) throws IOException {
        if (mark.compressed() && !hasSameEnding(mark.path(), file)) {
            // The fingerprint is of the archive, so there are only the name and the first lines to go by.
            boolean unpacked = Compression.plainName(file).equals(Compression.plainName(mark.path()))
                    && FileHead.of(file).lines().equals(mark.identity().lines());
            return unpacked ? Match.SAME : Match.OTHER;
        }
        try (InputStream content = mark.compressed() ? Files.newInputStream(file) : open(file)) {
            if (!mark.fingerprint().isStartOf(content)) {
                return Match.OTHER;
            }
            return content.read() < 0 ? Match.SAME : Match.LONGER;
        }
    }

    static long length(Path file) throws IOException {
        if (!Compression.applies(file)) {
            return Files.size(file);
        }
        try (InputStream content = open(file)) {
            return IOUtils.consume(content);
        }
    }

    /** The length of {@code copy} if {@code original} starts with all of it, else -1. */
    static long copiedLength(Path copy, Path original) throws IOException {
        try (InputStream part = open(copy);
                InputStream whole = open(original)) {
            long length = 0;
            for (byte[] block = part.readNBytes(BLOCK_BYTES); block.length > 0; block = part.readNBytes(BLOCK_BYTES)) {
                if (!Arrays.equals(block, whole.readNBytes(block.length))) {
                    return -1;
                }
                length += block.length;
            }
            return length;
        }
    }

    private static boolean hasSameEnding(Path one, Path other) {
        return FilenameUtils.getExtension(one.toString()).equals(FilenameUtils.getExtension(other.toString()));
    }
}
