package dev.weir.engine.format.value;

import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.NANOS;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.weir.engine.format.FormatOptions;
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
import org.jspecify.annotations.Nullable;

/** What a table's options say about how its text and values are written. Null means that nothing was said. */
public record Spellings(
        FormatOptions options,
        ZoneId zone,
        String encodingOption,
        Charset encoding,
        @Nullable Character decimalSeparator,
        @Nullable DateOrder dateOrder,
        @Nullable ChronoUnit epochUnit,
        @Nullable DateTimeFormatter timestampPattern) {

    public enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    public static Spellings of(FormatOptions options, ZoneId zone) {
        return of(options, zone, "encoding");
    }

    public static Spellings of(FormatOptions options, ZoneId zone, String encodingOption) {
        return new Spellings(
                options,
                zone,
                encodingOption,
                encoding(options, encodingOption),
                options.choice("decimal-separator", Map.of(".", '.', ",", ',')),
                options.choice("date-order", Map.of("DMY", DateOrder.DMY, "MDY", DateOrder.MDY, "YMD", DateOrder.YMD)),
                options.choice("epoch-unit", Map.of("s", SECONDS, "ms", MILLIS, "us", MICROS, "ns", NANOS)),
                timestampPattern(options));
    }

    /** An option's name, for a message. */
    public String option(String name) {
        return options.quoted(name);
    }

    public String encodingAdvice() {
        return "Set " + option(encodingOption) + " to the encoding in use, such as 'windows-1252' or 'UTF-16'.";
    }

    private static Charset encoding(FormatOptions options, String option) {
        String name = options.text(option);
        try {
            return name == null ? StandardCharsets.UTF_8 : Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw options.invalid(option, "the name of an encoding, such as 'UTF-8', 'UTF-16' or 'windows-1252'");
        }
    }

    private static @Nullable DateTimeFormatter timestampPattern(FormatOptions options) {
        String text = options.text("timestamp-pattern");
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
            throw options.invalid("timestamp-pattern", "a pattern such as 'dd/MM/yyyy HH:mm:ss'")
                    .withDetail(e.getMessage());
        }
        throw options.invalid("timestamp-pattern", "a pattern that settles the date, and the time if it has one")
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
}
