package dev.weir.engine.scalar;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.scalar.Scalar.Body;
import dev.weir.engine.scalar.Scalar.Call;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Reads text by a pattern of Java's. Flink would take February 30th for some other day. */
final class PatternedTimes implements Body {
    private final Calendar target;
    private String pattern = "";
    private DateTimeFormatter format = formatOf("");

    PatternedTimes(Call call) {
        target = new Calendar(call.result(), call.zone());
    }

    /** Text that doesn't fit is NULL as a date or a timestamp, as Flink documents, and an error as an instant. */
    @Override
    public @Nullable Object apply(Object[] arguments) {
        String wanted = arguments[1].toString();
        if (!wanted.equals(pattern)) {
            format = formatOf(wanted);
            pattern = wanted;
        }
        String text = arguments[0].toString();
        try {
            return read(text.strip());
        } catch (DateTimeException | WeirException unfit) {
            if (target.holdsInstants()) {
                throw new WeirException(
                        ErrorCode.INVALID_VALUE,
                        "'" + ValueText.shown(text) + "' is no time of the pattern '" + pattern + "'.");
            }
            return null;
        }
    }

    private Object read(String text) {
        ParsePosition end = new ParsePosition(0);
        TemporalAccessor fields = format.parse(text, end);
        if (end.getIndex() < text.length() && target.type().is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE)) {
            // What follows the pattern, such as a fraction, is kept if the whole is ISO 8601.
            return TimeText.read(text, target);
        }
        LocalDate day = fields.query(TemporalQueries.localDate());
        LocalTime clock = fields.query(TemporalQueries.localTime());
        LocalDateTime time = LocalDateTime.of(
                day != null
                        ? day
                        : LocalDate.of(
                                field(fields, ChronoField.YEAR, 1970),
                                field(fields, ChronoField.MONTH_OF_YEAR, 1),
                                field(fields, ChronoField.DAY_OF_MONTH, 1)),
                clock != null
                        ? clock
                        : LocalTime.of(
                                field(fields, ChronoField.HOUR_OF_AMPM, 0),
                                field(fields, ChronoField.MINUTE_OF_HOUR, 0),
                                field(fields, ChronoField.SECOND_OF_MINUTE, 0),
                                field(fields, ChronoField.NANO_OF_SECOND, 0)));
        ZoneId zone = fields.query(TemporalQueries.zone());
        return (zone == null ? target : new Calendar(target.type(), zone)).write(time);
    }

    private static int field(TemporalAccessor fields, ChronoField field, int absent) {
        return fields.isSupported(field) ? fields.get(field) : absent;
    }

    private static DateTimeFormatter formatOf(String pattern) {
        try {
            return new DateTimeFormatterBuilder()
                    .parseLenient()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw Patterns.invalid(pattern, Objects.toString(e.getMessage()));
        }
    }
}
