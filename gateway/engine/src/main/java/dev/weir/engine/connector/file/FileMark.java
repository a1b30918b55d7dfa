package dev.weir.engine.connector.file;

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
 * @param origin the name of the log that it was rotated from, if it was
 * @param reread whether a job that this one replaced had read rows of it, and this one has yet to reach its end
 * @param appended whether it has been seen to grow as a log does, rather than block by block as an upload does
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
        boolean skipped,
        @Nullable String origin,
        boolean reread,
        boolean appended) {

    /** A writer that buffers its output writes whole blocks, and may take any time to fill the next. */
    private static final int BLOCK_BYTES = 4096;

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
                false,
                null,
                false,
                false);
    }

    public Path path() {
        return Path.of(file);
    }

    /** The name that made it one of the stream's files. */
    String firstName() {
        return origin == null ? file : origin;
    }

    public Fingerprint fingerprint() {
        return new Fingerprint(size, head, tail);
    }

    /** Whether it has shown no more than a header or half a line, with which any file may start. */
    boolean blank() {
        return rows == 0 && !skipped && !reread;
    }

    boolean endsWithBlock() {
        return size % BLOCK_BYTES == 0;
    }

    public boolean compressed() {
        return Compression.applies(path());
    }

    public FileMark at(long rowsRead, @Nullable Cut after, boolean atEnd) {
        return new FileMark(
                file,
                ordinal,
                size,
                modified,
                head,
                tail,
                key,
                lines,
                rowsRead,
                after,
                atEnd,
                skipped,
                origin,
                reread && !atEnd,
                appended);
    }

    /** This file, which has the content of an earlier mark, with as much read. */
    FileMark inPlaceOf(FileMark earlier, boolean atEnd) {
        boolean grew = size > earlier.size && !earlier.endsWithBlock();
        return at(earlier.rows, earlier.cut, atEnd).from(earlier.firstName(), earlier.reread, earlier.appended || grew);
    }

    FileMark rotatedFrom(String log) {
        return from(log, reread, appended);
    }

    /** With nothing read, but still known by its content. */
    FileMark rewound() {
        return at(0, null, false).from(firstName(), !blank(), appended);
    }

    private FileMark from(String name, boolean readBefore, boolean grew) {
        String log = name.equals(file) ? null : name;
        return new FileMark(
                file, ordinal, size, modified, head, tail, key, lines, rows, cut, done, skipped, log, readBefore, grew);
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
                skipped,
                origin,
                reread,
                true);
    }

    FileMark skip() {
        return new FileMark(
                file, ordinal, size, modified, head, tail, key, lines, 0, null, true, true, null, false, false);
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
