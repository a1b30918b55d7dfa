package dev.weir.engine.file;

import dev.weir.engine.format.Cut;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How much of one file in a followed folder has been read. The mark goes with the content when that is renamed, copied
 * or compressed. What 0.1.0 saved has null for all that can be null.
 *
 * @param file where it was last seen
 * @param ordinal counts the files in the order in which they were first seen
 * @param size its length on disk then; with {@code head} and {@code tail}, its {@link Fingerprint}
 * @param modified when it had last been written, by then
 * @param key the file system's identity for it
 * @param lines see {@link FileHead#lines}
 * @param cut the place after the {@code rows} that have been read
 * @param done whether the reading got to its end
 * @param skipped whether it is not to be read, as it is a copy or was rotated away before the job began
 */
public record FileMark(
        String file,
        long ordinal,
        long size,
        long modified,
        long head,
        @Nullable Long tail,
        @Nullable String key,
        @Nullable String lines,
        long rows,
        @Nullable Cut cut,
        boolean done,
        boolean skipped) {

    /** The file as it is now, with nothing read. */
    public static FileMark of(Path file, long ordinal) throws IOException {
        ListedFile before = ListedFile.of(file);
        Fingerprint print;
        try (InputStream bytes = Files.newInputStream(file)) {
            print = Fingerprint.of(bytes, before.size());
        }
        String lines = FileHead.of(file).lines();
        // A time from after the bytes were read can only make the file seem younger, which is safe.
        ListedFile after = ListedFile.of(file);
        if (!after.key().equals(before.key()) || !print.isStartOf(file)) {
            throw new NoSuchFileException(file.toString());
        }
        return new FileMark(
                file.toString(),
                ordinal,
                print.size(),
                after.modified(),
                print.head(),
                print.tail(),
                after.key(),
                lines,
                0,
                null,
                false,
                false);
    }

    public Path path() {
        return Path.of(file);
    }

    public Fingerprint fingerprint() {
        return new Fingerprint(size, head, tail);
    }

    /** Whether it has shown no more than a header or half a line, with which any file may start. */
    boolean blank() {
        return rows == 0 && !skipped;
    }

    public boolean compressed() {
        return Compression.applies(path());
    }

    public FileMark at(long rowsRead, @Nullable Cut after, boolean atEnd) {
        return new FileMark(file, ordinal, size, modified, head, tail, key, lines, rowsRead, after, atEnd, skipped);
    }

    FileMark grownTo(Fingerprint longer, long time) {
        return new FileMark(
                file,
                ordinal,
                longer.size(),
                time,
                longer.head(),
                longer.tail(),
                key,
                lines,
                rows,
                cut,
                false,
                skipped);
    }

    FileMark skip() {
        return new FileMark(file, ordinal, size, modified, head, tail, key, lines, 0, null, true, true);
    }

    /** The rows that have not been read. Until there is one, a header may be yet to come. */
    public FileInput rest(boolean growing) {
        return rest(null, growing);
    }

    FileInput rest(@Nullable FileChannel held, boolean growing) {
        return cut == null || rows == 0
                ? new FileInput(path(), Cut.START, 0, rows, fingerprint(), held, growing)
                : new FileInput(path(), cut, rows, rows, fingerprint(), held, growing);
    }
}
