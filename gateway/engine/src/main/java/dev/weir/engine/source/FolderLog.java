package dev.weir.engine.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files of a followed folder that have been read. Its state at any moment can be kept at no cost. */
final class FolderLog {
    /** @param forgottenThrough the highest ordinal of a file that was replaced or removed, else 0 */
    record Position(List<FileMark> files, long forgottenThrough) {}

    private record Change(FileMark mark, @Nullable Change earlier) {}

    private final Map<String, FileMark> marks = new HashMap<>();
    private @Nullable Change latest;
    private int changes;
    private long lastOrdinal;
    private long forgottenThrough;

    FolderLog(@Nullable String saved) {
        if (saved != null) {
            Position position = StateText.read(saved, Position.class);
            forgottenThrough = position.forgottenThrough();
            lastOrdinal = forgottenThrough;
            position.files().forEach(this::record);
        }
    }

    @Nullable
    FileMark markOf(String file) {
        return marks.get(file);
    }

    List<FileMark> marks() {
        return marks.values().stream()
                .sorted(Comparator.comparingLong(FileMark::ordinal))
                .toList();
    }

    long forgottenThrough() {
        return forgottenThrough;
    }

    long nextOrdinal() {
        return ++lastOrdinal;
    }

    void record(FileMark mark) {
        FileMark before = marks.put(mark.file(), mark);
        if (before != null && before.ordinal() != mark.ordinal()) {
            forgottenThrough = Math.max(forgottenThrough, before.ordinal());
        }
        lastOrdinal = Math.max(lastOrdinal, mark.ordinal());
        latest = new Change(mark, latest);
        if (++changes > 2 * marks.size()) {
            compact();
        }
    }

    void forget(List<FileMark> gone) {
        for (FileMark mark : gone) {
            marks.remove(mark.file());
            forgottenThrough = Math.max(forgottenThrough, mark.ordinal());
        }
        compact();
    }

    /** The position as it is now, whatever is recorded later. */
    Supplier<String> position() {
        Change last = latest;
        long forgotten = forgottenThrough;
        return () -> {
            Map<String, FileMark> files = new HashMap<>();
            for (Change change = last; change != null; change = change.earlier()) {
                files.putIfAbsent(change.mark().file(), change.mark());
            }
            return StateText.write(new Position(new ArrayList<>(files.values()), forgotten));
        };
    }

    private void compact() {
        latest = null;
        marks.values().forEach(mark -> latest = new Change(mark, latest));
        changes = marks.size();
    }
}
