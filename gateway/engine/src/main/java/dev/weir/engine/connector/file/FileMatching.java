package dev.weir.engine.connector.file;

import dev.weir.engine.connector.file.FileContent.Match;
import dev.weir.engine.format.Cut;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides, for one listing, which file has the content of which mark, and which files are new. A file that changes
 * under it raises {@code NoSuchFileException} or {@code EOFException}, and the folder must then be listed again.
 */
final class FileMatching {
    /**
     * What is known beside the listing.
     *
     * @param isHeld whether the file of this ordinal is kept open, so that no other can have been given its inode
     */
    record Evidence(Writers writers, LongPredicate isHeld, long now) {}

    private final FolderLog log;
    private final Predicate<Path> wanted;
    private final boolean partitioned;
    private final Evidence evidence;
    private final List<ListedFile> files;
    private final Map<Long, FileMark> missing = new LinkedHashMap<>();
    private final Map<ListedFile, FileMark> placed = new LinkedHashMap<>();
    private final Map<String, List<ListedFile>> placedByStem = new HashMap<>();
    private final Set<ListedFile> undecided = new HashSet<>();
    private final Map<ListedFile, FileHead> heads = new HashMap<>();

    /** The wanted files that were found to be lasting copies of logs, each with its original. */
    private final Map<Path, Path> leftOut = new LinkedHashMap<>();

    /** Whether one of the undecided files will be read, unless its original goes first. */
    private boolean inDoubt;

    FileMatching(
            FolderLog log, List<ListedFile> listed, Predicate<Path> wanted, boolean partitioned, Evidence evidence) {
        this.log = log;
        this.evidence = evidence;
        this.wanted = wanted;
        this.partitioned = partitioned;
        log.marks().forEach(mark -> missing.put(mark.ordinal(), mark));
        // Links give one file several names.
        Map<String, ListedFile> byKey = new LinkedHashMap<>();
        for (ListedFile file : listed) {
            String key = partitioned ? file.key() + file.path().getParent() : file.key();
            byKey.merge(key, file, (first, other) -> wanted.test(first.path()) ? first : other);
        }
        files = List.copyOf(byKey.values());
    }

    /**
     * @param examined files about which an earlier listing has found all there is to find
     * @param longMissing the ordinals of the marks that had no file then
     */
    void run(Set<ListedFile> examined, Set<Long> longMissing) throws IOException {
        placeOwn(mark -> mark.identity().key(), ListedFile::key, examined);
        placeOwn(FileMark::file, file -> file.path().toString(), examined);
        boolean newlyMissing = !longMissing.containsAll(missing.keySet());
        List<ListedFile> free = files.stream()
                .filter(file -> newlyMissing || !examined.contains(file))
                .filter(this::isFree)
                .toList();
        if (!free.isEmpty() && !missing.isEmpty()) {
            placeCopies(free, longMissing);
        }
        addNew(free);
    }

    FolderSurvey.Listing listing() {
        return new FolderSurvey.Listing(
                placed.values().stream().filter(mark -> !mark.skipped()).toList(), inDoubt, leftOut);
    }

    List<FileMark> present() {
        return List.copyOf(placed.values());
    }

    List<FileMark> missing() {
        return List.copyOf(missing.values());
    }

    boolean isUndecided(ListedFile file) {
        return undecided.contains(file);
    }

    /** Marks whose file is still the same one, or has the same name, and starts as it did. */
    private void placeOwn(
            Function<FileMark, @Nullable String> ofMark, Function<ListedFile, String> ofFile, Set<ListedFile> examined)
            throws IOException {
        Map<String, List<FileMark>> marks =
                missing.values().stream().collect(Collectors.groupingBy(mark -> String.valueOf(ofMark.apply(mark))));
        for (ListedFile file : missing.isEmpty() ? List.<ListedFile>of() : files) {
            for (FileMark mark : furthestFirst(marks.getOrDefault(ofFile.apply(file), List.of()))) {
                if (placed.containsKey(file) || !missing.containsKey(mark.ordinal()) || !mayMove(mark, file)) {
                    continue;
                }
                boolean unchanged = mark.size() == file.size() && mark.modified() == file.modified();
                if (unchanged
                        && examined.contains(file)
                        && mark.file().equals(file.path().toString())) {
                    place(file, mark);
                } else if (unchanged || mayHaveGrown(mark, file)) {
                    follow(mark, file);
                }
            }
        }
    }

    /** A rename keeps the time, so a newer file of the same size and another name has only inherited the inode. */
    private boolean mayHaveGrown(FileMark mark, ListedFile file) {
        return !mark.blank()
                && (mark.size() != file.size()
                        || evidence.isHeld().test(mark.ordinal())
                        || mayReplace(mark, file, true));
    }

    /**
     * Whether more than its content says that a file is a mark's own in another place. Equal content alone does not,
     * since {@code orders-2.csv} may well repeat an {@code orders.csv} that has been cleared away.
     */
    private static boolean mayReplace(FileMark mark, ListedFile file, boolean justGone) {
        return RotatedNames.isGeneration(file.path(), mark.path())
                || (RotatedNames.isGeneration(file.path(), Path.of(mark.firstName()))
                        && !mark.firstName().equals(file.path().toString()))
                || mark.modified() == file.modified()
                || (justGone && (Files.exists(mark.path()) || Compression.applies(file.path()) != mark.compressed()));
    }

    /** Marks whose file is gone, or was truncated, go to a copy of it. */
    private void placeCopies(List<ListedFile> free, Set<Long> longMissing) throws IOException {
        List<FileMark> gone =
                missing.values().stream().filter(mark -> !mark.blank()).toList();
        Map<String, List<FileMark>> byFamily =
                gone.stream().collect(Collectors.groupingBy(mark -> RotatedNames.family(mark.path())));
        List<FileMark> justGone = gone.stream()
                .filter(mark -> !longMissing.contains(mark.ordinal()))
                .toList();
        List<ListedFile> plainAndLongFirst = free.stream()
                .sorted(Comparator.comparing((ListedFile file) -> Compression.applies(file.path()))
                        .thenComparing(file -> -file.size()))
                .toList();
        Map<ListedFile, List<FileMark>> relatives = new HashMap<>();
        for (ListedFile file : plainAndLongFirst) {
            List<FileMark> related = furthestFirst(RotatedNames.origins(file.path()).stream()
                    .flatMap(origin -> byFamily.getOrDefault(origin, List.of()).stream())
                    .filter(mark -> mayReplace(mark, file, !longMissing.contains(mark.ordinal())))
                    .toList());
            relatives.put(file, related);
            followAny(related, file);
            if (wanted.test(file.path())) {
                followAny(justGone, file);
            }
        }
        // A file with only a header is a shorter copy of every generation, so those with more lines choose first.
        Map<ListedFile, Integer> lines = new HashMap<>();
        for (ListedFile file : plainAndLongFirst) {
            boolean mayBeCopy = relatives.getOrDefault(file, List.of()).stream()
                    .anyMatch(mark -> mark.lineage().reread() && !mark.compressed());
            lines.put(file, mayBeCopy ? headOf(file).lines().length() : 0);
        }
        for (ListedFile file : plainAndLongFirst.stream()
                .sorted(Comparator.comparing(file -> -lines.getOrDefault(file, 0)))
                .toList()) {
            for (FileMark mark : relatives.getOrDefault(file, List.of())) {
                if (isFree(file) && mayMove(mark, file) && !mark.skipped() && !mark.compressed()) {
                    followShorter(mark, file);
                }
            }
        }
    }

    private void followAny(List<FileMark> marks, ListedFile file) throws IOException {
        for (FileMark mark : marks) {
            if (isFree(file)
                    && missing.containsKey(mark.ordinal())
                    && !(mark.skipped() && placed.containsKey(file))
                    && mayMove(mark, file)
                    && (mark.compressed()
                            || mark.fingerprint().mayBeStartOf(headOf(file).bytes()))
                    && mayReplace(mark, file, true)) {
                follow(mark, file);
            }
        }
    }

    private void follow(FileMark mark, ListedFile file) throws IOException {
        // The new fingerprint comes first, so that the match vouches for it too.
        FileMark moved = FileMark.of(file.path(), mark.ordinal());
        Match match = FileContent.match(mark, file.path());
        if (match == Match.OTHER || (mark.skipped() && match == Match.LONGER)) {
            return;
        }
        if (!moved.compressed() && !mark.compressed() && moved.size() < mark.size()) {
            throw new EOFException();
        }
        place(file, mark.skipped() ? moved.skip() : moved.inPlaceOf(mark, mark.done() && match == Match.SAME));
    }

    /** A log can take more lines between being copied and being truncated, so that the copy has less than its mark. */
    private void followShorter(FileMark mark, ListedFile file) throws IOException {
        String lines = headOf(file).lines();
        if (lines.isEmpty()
                || mark.identity().lines() == null
                || !mark.identity().lines().startsWith(lines)) {
            return;
        }
        FileMark copy = FileMark.of(file.path(), mark.ordinal());
        long length = FileContent.length(file.path());
        Cut cut = mark.cut();
        // Once a copy has the mark, what stands under the log's own name is its next generation.
        boolean succeeds = mark.path().equals(file.path()) && !missing.containsKey(mark.ordinal());
        if (succeeds || length >= mark.size() || !lines.equals(copy.identity().lines())) {
            return;
        }
        if (mark.done() || (cut != null && cut.offset() >= length)) {
            if (!placed.containsKey(file)) {
                place(file, FileMark.of(file.path(), log.nextOrdinal()).skip());
            }
        } else if (missing.containsKey(mark.ordinal()) && !mark.path().equals(file.path())) {
            place(file, copy.inPlaceOf(mark, false));
        }
    }

    /** Originals come before their copies, whose names are longer. */
    private void addNew(List<ListedFile> free) throws IOException {
        Map<String, String> begun = missing.values().stream()
                .filter(FileMark::blank)
                .collect(Collectors.toMap(
                        mark -> mark.identity().key() + RotatedNames.family(mark.path()),
                        FileMark::firstName,
                        (first, other) -> first));
        List<ListedFile> unknown = free.stream()
                .filter(file -> !placed.containsKey(file))
                .filter(file -> wanted.test(file.path()) || logOf(file, begun).isPresent())
                .toList();
        if (!unknown.isEmpty()) {
            placed.keySet().forEach(this::index);
        }
        Map<ListedFile, Long> ordinals = new HashMap<>();
        unknown.forEach(file -> ordinals.put(file, log.nextOrdinal()));
        for (ListedFile file : unknown.stream()
                .sorted(Comparator.comparing(FileMatching::nameLength))
                .toList()) {
            FileMark mark = FileMark.of(file.path(), ordinals.getOrDefault(file, 0L));
            if (!wanted.test(file.path())) {
                mark = mark.rotatedFrom(logOf(file, begun).orElseThrow());
            }
            Repeat repeat = repeatIn(file);
            Verdict verdict = repeat == null ? Verdict.NEW : judge(file, repeat);
            if (verdict == Verdict.UNDECIDED) {
                undecided.add(file);
            } else {
                boolean read = verdict == Verdict.NEW && (wanted.test(file.path()) || log.isSurveyed());
                place(file, read ? mark : mark.skip());
                index(file);
            }
        }
    }

    private enum Verdict {
        NEW,
        COPY,
        UNDECIDED
    }

    /**
     * A new file holds nothing but the start of this one.
     *
     * @param covered whether the original's mark would lead to the new file after a truncation
     */
    private record Repeat(Path original, boolean covered) {}

    /**
     * A rotation copies a log and then truncates or deletes it, so a file that repeats another is given the time for
     * that. If both stay, it is a file of its own, unless its name or a writer shows that the other is a log.
     */
    private Verdict judge(ListedFile file, Repeat repeat) throws IOException {
        if (wanted.test(file.path())) {
            boolean ofLog = RotatedNames.isGeneration(file.path(), repeat.original())
                    || evidence.writers().hasWriter(repeat.original(), evidence.now());
            if (!evidence.writers().haveLeft(file.path(), evidence.now())) {
                inDoubt |= !ofLog;
                return Verdict.UNDECIDED;
            }
            if (!ofLog) {
                return Verdict.NEW;
            }
            if (repeat.covered()) {
                leftOut.put(file.path(), repeat.original());
            }
        }
        return repeat.covered() ? Verdict.COPY : Verdict.UNDECIDED;
    }

    /** Only a file whose name this one's goes on from can be its original. */
    private @Nullable Repeat repeatIn(ListedFile file) throws IOException {
        for (String origin : RotatedNames.origins(file.path())) {
            for (ListedFile original : placedByStem.getOrDefault(origin, List.of())) {
                FileMark mark = Objects.requireNonNull(placed.get(original));
                if (nameLength(original) >= nameLength(file) || !mayMove(mark, file)) {
                    continue;
                }
                long length = FileContent.copiedLength(file.path(), original.path());
                if (!mark.fingerprint().isStartOf(original.path())) {
                    throw new NoSuchFileException(mark.file());
                }
                if (length >= 0) {
                    return new Repeat(original.path(), !mark.blank() && (length <= mark.size() || mark.compressed()));
                }
            }
        }
        return null;
    }

    private void place(ListedFile file, FileMark mark) {
        missing.remove(mark.ordinal());
        FileMark displaced = placed.put(file, mark);
        if (displaced != null) {
            missing.put(displaced.ordinal(), displaced);
        }
    }

    private void index(ListedFile file) {
        placedByStem
                .computeIfAbsent(RotatedNames.stem(file.path()), stem -> new ArrayList<>())
                .add(file);
    }

    /** A copy that was skipped can still take the place of its original. */
    private boolean isFree(ListedFile file) {
        FileMark mark = placed.get(file);
        return mark == null || mark.skipped();
    }

    /**
     * The wanted log that a new file was rotated from.
     *
     * @param begun the names of the logs that went before a row of them was read, by their key and family
     */
    private Optional<String> logOf(ListedFile file, Map<String, String> begun) {
        return RotatedNames.logOf(file.path())
                .filter(wanted)
                .map(Path::toString)
                .or(() -> RotatedNames.origins(file.path()).stream()
                        .flatMap(origin -> Stream.ofNullable(begun.get(file.key() + origin)))
                        .findFirst());
    }

    private boolean mayMove(FileMark mark, ListedFile file) {
        return !partitioned
                || Objects.equals(mark.path().getParent(), file.path().getParent());
    }

    private FileHead headOf(ListedFile file) throws IOException {
        FileHead head = heads.get(file);
        if (head == null) {
            head = FileHead.of(file.path());
            heads.put(file, head);
        }
        return head;
    }

    private static int nameLength(ListedFile file) {
        return String.valueOf(file.path().getFileName()).length();
    }

    private static List<FileMark> furthestFirst(List<FileMark> marks) {
        return marks.size() < 2
                ? marks
                : marks.stream()
                        .sorted(Comparator.comparing(FileMark::skipped).thenComparing(mark -> -mark.rows()))
                        .toList();
    }
}
