package dev.weir.engine.connector.file;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weir.engine.format.Cut;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How much of one file in a followed folder has been read. The mark goes with the content when that is renamed, copied
 * or compressed. What 0.1.0 saved has null for all that can be null.
 *
 * @param file where it was last seen
 * @param ordinal counts the files in the order in which they were first seen
 * @param fingerprint of its bytes on disk when it was last seen
 * @param modified when it had last been written, by then
 * @param cut the place after the {@code rows} that have been read
 * @param done whether the reading got to its end
 */
record FileMark(
        String file,
        long ordinal,
        @JsonUnwrapped Fingerprint fingerprint,
        long modified,
        @JsonUnwrapped Identity identity,
        long rows,
        @Nullable Cut cut,
        boolean done,
        @JsonUnwrapped Lineage lineage) {
    /**
     * What the file is known by, whatever its name and however it grows.
     *
     * @param key the file system's identity for it
     * @param lines see {@link FileHead#lines}
     */
    record Identity(@Nullable String key, @Nullable String lines) {}

    /**
     * @param skipped whether it is not to be read, as it is a copy or was rotated away before the job began
     * @param origin the name of the log that it was rotated from, if it was
     * @param reread whether a job that this one replaced had read rows of it, and this one has yet to reach its end
     * @param appended whether it has been seen to grow as a log does, rather than block by block as an upload does
     */
    record Lineage(boolean skipped, @Nullable String origin, boolean reread, boolean appended) {}

    /** A writer that buffers its output writes whole blocks, and may take any time to fill the next. */
    private static final int BLOCK_BYTES = 4096;

    /** The file as it is now, with nothing read. */
    static FileMark of(Path file, long ordinal) throws IOException {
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
        var identity = new Identity(after.key(), lines);
        var lineage = new Lineage(false, null, false, false);
        return new FileMark(file.toString(), ordinal, print, after.modified(), identity, 0, null, false, lineage);
    }

    static Set<Long> ordinalsOf(List<FileMark> marks) {
        return marks.stream().map(FileMark::ordinal).collect(Collectors.toSet());
    }

    Path path() {
        return Path.of(file);
    }

    /** The name that made it one of the stream's files. */
    String firstName() {
        return Objects.requireNonNullElse(lineage.origin, file);
    }

    long size() {
        return fingerprint.size();
    }

    boolean skipped() {
        return lineage.skipped;
    }

    /** Whether it has shown no more than a header or half a line, with which any file may start. */
    boolean blank() {
        return rows == 0 && !lineage.skipped && !lineage.reread;
    }

    boolean endsWithBlock() {
        return size() % BLOCK_BYTES == 0;
    }

    boolean compressed() {
        return Compression.applies(path());
    }

    FileMark at(long rowsRead, @Nullable Cut after, boolean atEnd) {
        return with(
                rowsRead,
                after,
                atEnd,
                new Lineage(skipped(), lineage.origin, lineage.reread && !atEnd, lineage.appended));
    }

    /** This file, which has the content of an earlier mark, with as much read. */
    FileMark inPlaceOf(FileMark earlier, boolean atEnd) {
        boolean grew = size() > earlier.size() && !earlier.endsWithBlock();
        return at(earlier.rows, earlier.cut, atEnd)
                .from(earlier.firstName(), earlier.lineage.reread, earlier.lineage.appended || grew);
    }

    FileMark rotatedFrom(String log) {
        return from(log, lineage.reread, lineage.appended);
    }

    /** With nothing read, but still known by its content. */
    FileMark rewound() {
        return at(0, null, false).from(firstName(), !blank(), lineage.appended);
    }

    private FileMark from(String name, boolean readBefore, boolean grew) {
        return with(rows, cut, done, new Lineage(skipped(), name.equals(file) ? null : name, readBefore, grew));
    }

    FileMark grownTo(Fingerprint longer, long time) {
        var grown = new Lineage(skipped(), lineage.origin, lineage.reread, true);
        return new FileMark(file, ordinal, longer, time, identity, rows, cut, false, grown);
    }

    FileMark skip() {
        return with(0, null, true, new Lineage(true, null, false, false));
    }

    private FileMark with(long rowsRead, @Nullable Cut after, boolean atEnd, Lineage known) {
        return new FileMark(file, ordinal, fingerprint, modified, identity, rowsRead, after, atEnd, known);
    }

    /** The rows that have not been read. Until there is one, a header may be yet to come. */
    FileInput rest(@Nullable FileChannel held, boolean growing) {
        return cut == null || rows == 0
                ? new FileInput(path(), Cut.START, 0, rows, fingerprint(), held, growing)
                : new FileInput(path(), cut, rows, rows, fingerprint(), held, growing);
    }
}
