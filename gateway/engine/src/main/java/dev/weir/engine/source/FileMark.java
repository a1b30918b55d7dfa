package dev.weir.engine.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.CRC32;

/**
 * How much of one file in a followed folder has been read.
 *
 * @param ordinal counts the files in the order in which they were first read
 * @param size its length when it was listed
 * @param modified when it had last been written, by then
 * @param head a checksum of its first bytes, which tells a file that grew from another of the same name
 * @param done whether the reading got to its end
 */
record FileMark(String file, long ordinal, long size, long modified, long head, long rows, boolean done) {
    private static final int HEAD_BYTES = 4096;

    static long headOf(Path file, long size) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            CRC32 checksum = new CRC32();
            checksum.update(in.readNBytes((int) Math.min(size, HEAD_BYTES)));
            return checksum.getValue();
        }
    }

    /** Whether the file still starts with what was read of it. */
    boolean isIntact() throws IOException {
        try {
            Path path = Path.of(file);
            return Files.size(path) >= size && headOf(path, size) == head;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    FileMark at(long rowsRead, boolean atEnd) {
        return new FileMark(file, ordinal, size, modified, head, rowsRead, atEnd);
    }
}
