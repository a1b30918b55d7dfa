package dev.weir.engine.connector.file;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files of a followed folder that have been read. Its state at any moment can be kept at no cost. */
final class FolderLog {
    /**
     * @param forgottenThrough the highest ordinal of a file that was read and is gone, else 0
     * @param surveyed whether the files that were there at the start have their marks
     */
    record Position(List<FileMark> files, long forgottenThrough, boolean surveyed) {
        public static final Position START = new Position(List.of(), 0, false);
    }

    private record Change(FileMark mark, @Nullable Change earlier) {}

    private final NavigableMap<Long, FileMark> marks = new TreeMap<>();
    private @Nullable Change latest;
    private int changes;
    private long changeCount;
    private long lastOrdinal;
    private long forgottenThrough;
    private boolean surveyed;

    FolderLog(Position position) {
        forgottenThrough = position.forgottenThrough();
        surveyed = position.surveyed();
        lastOrdinal = forgottenThrough;
        position.files().forEach(this::record);
    }

    /** In the order of their ordinals. */
    List<FileMark> marks() {
        return List.copyOf(marks.values());
    }

    @Nullable
    FileMark markOf(long ordinal) {
        return marks.get(ordinal);
    }

    long forgottenThrough() {
        return forgottenThrough;
    }

    /** Grows whenever the position changes. */
    long changeCount() {
        return changeCount;
    }

    boolean isSurveyed() {
        return surveyed;
    }

    void markSurveyed() {
        changeCount += surveyed ? 0 : 1;
        surveyed = true;
    }

    long nextOrdinal() {
        return ++lastOrdinal;
    }

    void record(FileMark mark) {
        if (mark.equals(marks.put(mark.ordinal(), mark))) {
            return;
        }
        changeCount++;
        lastOrdinal = Math.max(lastOrdinal, mark.ordinal());
        latest = new Change(mark, latest);
        if (++changes > 2 * marks.size()) {
            compact();
        }
    }

    void forget(List<FileMark> gone) {
        for (FileMark mark : gone) {
            marks.remove(mark.ordinal());
            if (mark.rows() > 0) {
                forgottenThrough = Math.max(forgottenThrough, mark.ordinal());
            }
        }
        if (!gone.isEmpty()) {
            changeCount++;
            compact();
        }
    }

    /** The position as it is now, whatever is recorded later. */
    Supplier<Position> position() {
        Change last = latest;
        long forgotten = forgottenThrough;
        boolean whole = surveyed;
        return () -> {
            Map<Long, FileMark> files = new HashMap<>();
            for (Change change = last; change != null; change = change.earlier()) {
                files.putIfAbsent(change.mark().ordinal(), change.mark());
            }
            return new Position(new ArrayList<>(files.values()), forgotten, whole);
        };
    }

    private void compact() {
        latest = null;
        marks.values().forEach(mark -> latest = new Change(mark, latest));
        changes = marks.size();
    }
}
