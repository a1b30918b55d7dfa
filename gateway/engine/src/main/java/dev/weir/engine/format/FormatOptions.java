package dev.weir.engine.format;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.value.Spellings;
import dev.weir.engine.format.value.Spellings.DateOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Reads the options under one format's prefix, and remembers which exist so that it can refuse the others. */
final class FormatOptions {
    private final Map<String, String> options;
    private final String prefix;
    private final Set<String> known = new TreeSet<>();

    FormatOptions(Map<String, String> options, String prefix) {
        this.options = options;
        this.prefix = prefix;
    }

    static String encodingAdvice(String prefix) {
        String option = prefix + (prefix.endsWith("raw.") ? "charset" : "encoding");
        return "Set '" + option + "' to the encoding in use, such as 'windows-1252' or 'UTF-16'.";
    }

    @Nullable
    String text(String name) {
        known.add(prefix + name);
        return options.get(prefix + name);
    }

    boolean flag(String name) {
        return Boolean.TRUE.equals(choice(name, Map.of("true", true, "false", false)));
    }

    <T> @Nullable T choice(String name, Map<String, T> choices) {
        String text = text(name);
        if (text == null) {
            return null;
        }
        return choices.entrySet().stream()
                .filter(choice -> choice.getKey().equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() ->
                        invalid(name, "one of '" + String.join("', '", new TreeSet<>(choices.keySet())) + "'"))
                .getValue();
    }

    Charset encoding(String option) {
        String name = text(option);
        try {
            return name == null ? StandardCharsets.UTF_8 : Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw invalid(option, "the name of an encoding, such as 'UTF-8', 'UTF-16' or 'windows-1252'");
        }
    }

    Spellings spellings(ZoneId zone) {
        return new Spellings(
                prefix,
                zone,
                choice("decimal-separator", Map.of(".", '.', ",", ',')),
                choice("date-order", Map.of("DMY", DateOrder.DMY, "MDY", DateOrder.MDY, "YMD", DateOrder.YMD)),
                choice(
                        "epoch-unit",
                        Map.of(
                                "s", ChronoUnit.SECONDS,
                                "ms", ChronoUnit.MILLIS,
                                "us", ChronoUnit.MICROS,
                                "ns", ChronoUnit.NANOS)),
                timestampPattern());
    }

    private @Nullable DateTimeFormatter timestampPattern() {
        String text = text("timestamp-pattern");
        if (text == null) {
            return null;
        }
        try {
            DateTimeFormatter pattern = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(text)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
            if (keepsWhatItReads(pattern)) {
                return pattern;
            }
        } catch (IllegalArgumentException | DateTimeException e) {
            throw invalid("timestamp-pattern", "a pattern such as 'dd/MM/yyyy HH:mm:ss'")
                    .withDetail(e.getMessage());
        }
        throw invalid("timestamp-pattern", "a pattern that settles the date, and the time if it has one")
                .withHint(
                        "Use yyyy for the year, MM for the month, dd for the day, and HH, or hh with a, for the hour.");
    }

    /** A pattern such as "hh:mm" without "a" parses, but gives no time of day. */
    private static boolean keepsWhatItReads(DateTimeFormatter pattern) {
        ZonedDateTime sample = LocalDateTime.of(2026, 3, 2, 20, 1).atZone(ZoneOffset.UTC);
        String written = pattern.format(sample);
        TemporalAccessor parsed = pattern.parse(written);
        boolean showsTime = !written.equals(pattern.format(sample.plusMinutes(61)));
        return parsed.query(TemporalQueries.localDate()) != null
                && (!showsTime || parsed.query(TemporalQueries.localTime()) != null);
    }

    Optional<Pattern> pattern(String name) {
        try {
            return Optional.ofNullable(text(name)).map(Pattern::compile);
        } catch (PatternSyntaxException e) {
            throw invalid(name, "a regular expression").withDetail(e.getDescription());
        }
    }

    void refuseUnknown() {
        for (String key : new TreeSet<>(options.keySet())) {
            boolean ofAFormat = RowFormat.isOption(key);
            if (ofAFormat && !known.contains(key)) {
                String near = Suggestions.didYouMean(key, known);
                throw new WeirException(ErrorCode.INVALID_OPTION, "The format has no option '" + key + "'.")
                        .withHint(near != null ? near : "Its options are " + String.join(", ", known) + ".")
                        .near(key);
            }
        }
    }

    WeirException invalid(String name, String expected) {
        return new WeirException(
                        ErrorCode.INVALID_OPTION,
                        "The option '" + prefix + name + "' must be " + expected + ", not '" + text(name) + "'.")
                .near(prefix + name);
    }

    WeirException conflict(String name, String other) {
        return new WeirException(
                        ErrorCode.INVALID_OPTION,
                        "The options '" + prefix + name + "' and '" + prefix + other + "' contradict each other.")
                .near(prefix + name);
    }
}
