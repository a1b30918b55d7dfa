package dev.weir.engine.connector.file;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Keeps the most lately written files open, so that one which is deleted or moved out of sight can be read to its end. */
final class HeldFiles implements AutoCloseable {
    private static final int MOST_FILES = 64;

    private final FolderLog log;
    private final Map<Long, FileChannel> channels = new HashMap<>();
    private final Map<Long, String> keys = new HashMap<>();

    /** When each held file that is no longer listed was last known to be written to, by ordinal. */
    private final Map<Long, Long> departed = new HashMap<>();

    HeldFiles(FolderLog log) {
        this.log = log;
    }

    /**
     * Gives the marks of the held files that are not among those present, brought up to their lengths.
     *
     * @param patience how long a writer may go on using such a file after its last line
     */
    List<FileMark> departed(Set<Long> present, long now, long patience) throws IOException {
        departed.keySet().removeAll(present);
        List<FileMark> marks = new ArrayList<>();
        for (long ordinal : List.copyOf(channels.keySet())) {
            if (!present.contains(ordinal)) {
                FileMark mark = caughtUp(ordinal, now);
                if (mark == null || (mark.done() && departed.getOrDefault(ordinal, now) + patience < now)) {
                    release(ordinal);
                } else {
                    marks.add(mark);
                }
            }
        }
        return marks;
    }

    /** Null if the content is gone, as it is from a file that was truncated. */
    private @Nullable FileMark caughtUp(long ordinal, long now) throws IOException {
        FileChannel file = Objects.requireNonNull(channels.get(ordinal));
        FileMark mark = log.markOf(ordinal);
        if (mark == null || !file.isOpen()) {
            return null;
        }
        departed.putIfAbsent(ordinal, now);
        try {
            Fingerprint whole = Fingerprint.of(Channels.newInputStream(file.position(0)), file.size());
            if (!mark.fingerprint().isStartOf(file)) {
                return null;
            }
            if (whole.size() > mark.size()) {
                mark = mark.grownTo(whole, now);
                log.record(mark);
                departed.put(ordinal, now);
            }
            return mark;
        } catch (EOFException truncated) {
            return null;
        }
    }

    /** Chooses among the files that are present. A file without rows can't be told from its copies, so it is left out. */
    void hold(Set<Long> present) throws IOException {
        Map<Long, FileMark> latest = present.stream()
                .flatMap(ordinal -> Stream.ofNullable(log.markOf(ordinal)))
                .filter(mark -> mark.rows() > 0)
                .sorted(Comparator.comparingLong(FileMark::modified).reversed())
                .filter(mark -> !mark.compressed())
                .limit(MOST_FILES)
                .collect(Collectors.toMap(FileMark::ordinal, mark -> mark));
        for (long ordinal : List.copyOf(channels.keySet())) {
            FileMark mark = latest.get(ordinal);
            // The mark may have gone to a copy, which is then the file to hold.
            if (present.contains(ordinal)
                    && (mark == null || !Objects.equals(mark.identity().key(), keys.get(ordinal)))) {
                release(ordinal);
            }
        }
        for (FileMark mark : latest.values()) {
            if (!channels.containsKey(mark.ordinal())) {
                open(mark);
            }
        }
    }

    private void open(FileMark mark) throws IOException {
        try {
            FileChannel file = FileChannel.open(mark.path());
            channels.put(mark.ordinal(), file);
            keys.put(mark.ordinal(), String.valueOf(mark.identity().key()));
            if (!mark.fingerprint().isStartOf(file)) {
                release(mark.ordinal());
            }
        } catch (NoSuchFileException movedMeanwhile) {
            // The next listing finds it again.
        }
    }

    boolean holds(long ordinal) {
        return channels.containsKey(ordinal);
    }

    boolean hasDeparted(FileMark mark) {
        return departed.containsKey(mark.ordinal());
    }

    /** The rows that have not been read of a file, whether it is present or has departed. */
    FileInput rest(FileMark mark, boolean growing) {
        return mark.rest(hasDeparted(mark) ? channels.get(mark.ordinal()) : null, growing);
    }

    private void release(long ordinal) {
        IOUtils.closeQuietly(channels.remove(ordinal));
        keys.remove(ordinal);
        departed.remove(ordinal);
    }

    @Override
    public void close() {
        List.copyOf(channels.keySet()).forEach(this::release);
    }
}
