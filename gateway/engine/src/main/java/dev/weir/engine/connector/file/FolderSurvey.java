package dev.weir.engine.connector.file;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Lists a followed folder, and brings its log up to date with the files that have come, moved, grown and gone. */
final class FolderSurvey {
    /** A folder can look empty for a while, as when it is not mounted, and its files must not be read twice. */
    private static final long FORGET_AFTER = Duration.ofDays(1).toMillis();

    /** File systems keep coarse times, so a file that was written this lately may change again unnoticed. */
    private static final long TIME_GRAIN_MILLIS = 2000;

    private static final long LONGEST_PAUSE_MILLIS = 100;

    /**
     * Which files are the stream's.
     *
     * @param pattern the test of their paths
     * @param partitioned whether the names of their folders are part of their rows
     */
    record Scope(String path, Predicate<String> pattern, boolean partitioned) {}

    /**
     * What a listing found.
     *
     * @param files the marks of those that are there to be read
     * @param inDoubt whether there is one more, which is either new or a copy, as will soon show
     * @param leftOut copies of logs that will not be read, each with its original; each is told of once
     */
    record Listing(List<FileMark> files, boolean inDoubt, Map<Path, Path> leftOut) {}

    private final Scope scope;
    private final Writers writers;
    private final HeldFiles held;
    private final Path root;
    private final FolderLog log;
    private final Map<Long, Long> missingSince = new HashMap<>();
    private Set<ListedFile> examined = Set.of();
    private boolean single;

    FolderSurvey(Scope scope, FolderLog log, Writers writers, HeldFiles held) {
        this.scope = scope;
        this.writers = writers;
        this.held = held;
        this.log = log;
        root = FileListing.resolve(scope.path());
    }

    /**
     * Where a rebuild starts: before the first row of each file that the replaced job knew. A fresh start would leave
     * out those that have been rotated since, though their rows are in the table.
     *
     * @param scope the new job's, which may be narrower or wider
     */
    static FolderLog.Position rewind(FolderLog.Position replaced, Scope scope) {
        Path root = FileListing.resolve(scope.path());
        Predicate<String> wanted =
                file -> Path.of(file).startsWith(root) && scope.pattern().test(file);
        List<FileMark> marks = replaced.files().stream()
                .filter(mark -> mark.skipped() ? !wanted.test(mark.file()) : wanted.test(mark.firstName()))
                .map(mark -> mark.skipped() ? mark : mark.rewound())
                .toList();
        return new FolderLog.Position(marks, 0, replaced.surveyed());
    }

    Listing take(long now) throws InterruptedException {
        boolean confirming = false;
        for (long attempt = 0; ; attempt++) {
            try {
                List<ListedFile> files = list();
                FileMatching matching = new FileMatching(
                        log,
                        files,
                        this::wants,
                        scope.partitioned(),
                        new FileMatching.Evidence(writers, held::holds, now));
                matching.run(examined, missingSince.keySet());
                // A listing can miss a file that is being renamed, so a loss is believed only when seen twice.
                if (confirming || missingSince.keySet().containsAll(FileMark.ordinalsOf(matching.missing()))) {
                    return adopt(matching, files, now);
                }
                confirming = true;
            } catch (NoSuchFileException | EOFException changedMeanwhile) {
                Thread.sleep(Math.min(attempt, LONGEST_PAUSE_MILLIS));
            } catch (IOException e) {
                throw FileFaults.of(root, e);
            }
        }
    }

    private boolean wants(Path file) {
        return (!single || file.equals(root)) && scope.pattern().test(file.toString());
    }

    /** With the files that are not wanted, since rotation can give a wanted one any name. */
    private List<ListedFile> list() throws IOException {
        single = Files.isRegularFile(root) || (!Files.isDirectory(root) && isBetweenGenerations());
        List<ListedFile> files = new ArrayList<>();
        for (Path path : single ? FileListing.withRotations(root) : FileListing.list(scope.path())) {
            ListedFile file = ListedFile.of(path);
            if (file.size() > 0) {
                files.add(file);
            }
        }
        return files;
    }

    /** Whether the path names a log that has been renamed, and has yet to be made again. */
    private boolean isBetweenGenerations() throws IOException {
        return log.marks().stream().anyMatch(mark -> Objects.equals(mark.path().getParent(), root.getParent()))
                || FileListing.withRotations(root).stream()
                        .anyMatch(file -> RotatedNames.logOf(file).equals(Optional.of(root)));
    }

    private Listing adopt(FileMatching matching, List<ListedFile> files, long now) {
        Set<Long> missing = FileMark.ordinalsOf(matching.missing());
        missingSince.keySet().retainAll(missing);
        missing.forEach(ordinal -> missingSince.putIfAbsent(ordinal, now));
        log.forget(matching.missing().stream()
                .filter(mark -> mark.rows() == 0
                        || (!files.isEmpty() && missingSince.getOrDefault(mark.ordinal(), now) + FORGET_AFTER < now))
                .toList());
        matching.present().forEach(log::record);
        log.markSurveyed();
        examined = files.stream()
                .filter(file -> Math.abs(now - file.modified()) > TIME_GRAIN_MILLIS && !matching.isUndecided(file))
                .collect(Collectors.toSet());
        return matching.listing();
    }

    List<FileMark> inReadingOrder(List<FileMark> marks) {
        if (marks.size() < 2) {
            return marks;
        }
        Set<String> logs = new HashSet<>(Set.of(root.toString()));
        log.marks().forEach(mark -> logs.add(mark.file()));
        return RotatedNames.inReadingOrder(marks, path -> logs.contains(path.toString()));
    }
}
