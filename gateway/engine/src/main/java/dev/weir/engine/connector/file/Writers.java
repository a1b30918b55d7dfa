package dev.weir.engine.connector.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Optional;

/**
 * Judges whether the writer of a followed file has finished, which no file system records.
 *
 * <p>Say that a file ends in {@code 12}, with no line end. That is the last row of an export, or the start of
 * {@code 12345} in a log. It is taken for a row only if nothing speaks for a writer: no process has the file open, and
 * it has been left alone for a short time if it came whole or has been rotated since, or for a long time if it has been
 * appended to or ends where a buffered writer would stop.
 */
final class Writers {
    private static final long SHORT_WAIT = Duration.ofSeconds(20).toMillis();
    private static final long LONG_WAIT = Duration.ofHours(1).toMillis();

    private final OpenFiles open = new OpenFiles();
    private final long shortWait;
    private final long logWait;

    /** @param finishedAfter the user's own word on how long a writer may pause, in milliseconds */
    Writers(Optional<Long> finishedAfter) {
        shortWait = finishedAfter.orElse(SHORT_WAIT);
        logWait = finishedAfter.orElse(LONG_WAIT);
    }

    long shortWait() {
        return shortWait;
    }

    /** Whether the file looks like one that was delivered, so that time should wait for its last row. */
    static boolean cameWhole(FileMark mark) {
        return !mark.lineage().appended() && !mark.endsWithBlock();
    }

    /** @param departed whether it has been deleted, or moved out of sight */
    boolean haveFinished(FileMark mark, boolean departed, long now) {
        // The size comes last, since a writer may have ended its line and gone since the listing.
        return isOver(mark.modified(), waitFor(mark, departed), now)
                && (departed
                        || (!hasWriter(mark.path(), now) && mark.path().toFile().length() == mark.size()));
    }

    /** Whether only a writer that has it open keeps the file from being finished. */
    boolean arePausing(FileMark mark, long now) {
        return isOver(mark.modified(), waitFor(mark, false), now) && hasWriter(mark.path(), now);
    }

    /** When {@link #haveFinished} is next worth asking. */
    long nextCheck(FileMark mark, boolean departed, long now) {
        long quiet = mark.modified() + waitFor(mark, departed);
        return quiet > now ? quiet : now + OpenFiles.FRESH_MILLIS;
    }

    boolean hasWriter(Path file, long now) {
        return open.hasWriter(file, now);
    }

    /** Whether whoever made a copy has had the time to truncate or delete its original. */
    boolean haveLeft(Path copy, long now) throws IOException {
        // Tools give a copy the modification time of its original, but they can't set this one.
        long changed = ((FileTime) Files.getAttribute(copy, "unix:ctime")).toMillis();
        return isOver(changed, shortWait, now) && !hasWriter(copy, now);
    }

    private long waitFor(FileMark mark, boolean departed) {
        if (mark.endsWithBlock()) {
            return Math.max(shortWait, LONG_WAIT);
        }
        return mark.lineage().appended() && mark.lineage().origin() == null && !departed ? logWait : shortWait;
    }

    /** A time in the future says nothing about the writer, unless it is near enough to be a clock that is off. */
    private static boolean isOver(long since, long wait, long now) {
        return now >= since + wait || since >= now + LONG_WAIT;
    }
}
