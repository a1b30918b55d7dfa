package dev.weir.engine.connector.file;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The names that rotation gives a log: {@code app.log.1}, {@code app.log-20260302.gz}, {@code app-2026-03-02.log}. */
final class RotatedNames {
    private static final String SEPARATORS = ".-_";
    private static final Pattern NUMBERED = Pattern.compile("(.+?)[.-]\\d[\\d._T-]*");

    private static final Pattern ENDING = Pattern.compile("\\.\\p{Alpha}\\w*$");

    private RotatedNames() {}

    /** The log's own path, if the name is another's followed by a number or a date. */
    static Optional<Path> logOf(Path file) {
        Matcher name = NUMBERED.matcher(Compression.plainName(file));
        return name.matches() ? Optional.of(file.resolveSibling(name.group(1))) : Optional.empty();
    }

    /** What all the generations of a log start with: its name up to the first dot. */
    static String family(Path file) {
        return StringUtils.substringBefore(Compression.plainName(file), '.');
    }

    /** What the name of a rotated copy of this file starts with: its own, less an ending such as {@code .log}. */
    static String stem(Path file) {
        return ENDING.matcher(Compression.plainName(file)).replaceFirst("");
    }

    /** The families and stems that this name may have been made from: itself, and each part before a separator. */
    static List<String> origins(Path file) {
        String name = Compression.plainName(file);
        return IntStream.rangeClosed(1, name.length())
                .filter(end -> end == name.length() || SEPARATORS.indexOf(name.charAt(end)) >= 0)
                .mapToObj(end -> name.substring(0, end))
                .toList();
    }

    static boolean mayComeFrom(Path file, Path original) {
        return origins(file).contains(family(original));
    }

    /**
     * Whether the name is one that only rotation gives: the other's whole name with or without more after it, or its
     * log's with another number. {@code app.log.2.gz} is so to {@code app.log.1}, but {@code app-2.log} is not.
     */
    static boolean isGeneration(Path file, Path original) {
        Optional<Path> log = logOf(file).map(Path::getFileName);
        return origins(file).contains(Compression.plainName(original))
                || (log.isPresent()
                        && ENDING.matcher(log.get().toString()).find()
                        && log.equals(logOf(original).map(Path::getFileName)));
    }

    /** Name order, but for the generations of a log that is among the files: those come oldest first. */
    static List<FileMark> inReadingOrder(List<FileMark> marks, Predicate<Path> isLog) {
        record Place(String log, boolean current, FileMark mark) {}
        return marks.stream()
                .map(mark -> logOf(mark.path())
                        .filter(isLog)
                        .map(Path::toString)
                        .or(() -> Optional.ofNullable(mark.lineage().origin()))
                        .map(log -> new Place(log, false, mark))
                        .orElseGet(() -> new Place(mark.file(), true, mark)))
                .sorted(Comparator.comparing(Place::log)
                        .thenComparing(Place::current)
                        .thenComparing(place -> place.mark().rows() == 0)
                        .thenComparing(place -> place.mark().modified())
                        .thenComparing(place -> rankOf(place.mark().path(), place.log())))
                .map(Place::mark)
                .toList();
    }

    /** Counts go up with age, and dates down. */
    private static long rankOf(Path file, String log) {
        String suffix = StringUtils.substring(
                file.resolveSibling(Compression.plainName(file)).toString(), log.length());
        String digits = StringUtils.getDigits(suffix);
        return NumberUtils.toLong(digits) * (digits.length() < 6 ? -1 : 1);
    }
}
