package dev.weir.engine.pgtype;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.apache.flink.table.data.TimestampData;

/** What PostgreSQL's dates and timestamps share: their range, their text, and a count from the year 2000. */
public final class PostgresTime {
    static final long DAY_MILLIS = 86_400_000;

    static final int EPOCH_DAY = (int) LocalDate.of(2000, 1, 1).toEpochDay();
    static final long EPOCH_MILLIS = EPOCH_DAY * DAY_MILLIS;

    private static final long FIRST_DAY = LocalDate.of(-4713, 11, 24).toEpochDay();
    private static final long LAST_DATE = LocalDate.of(5_874_897, 12, 31).toEpochDay();
    private static final long END_MILLIS = LocalDate.of(294_277, 1, 1).toEpochDay() * DAY_MILLIS;

    private static final String OUT_OF_RANGE = "lies outside the years that PostgreSQL can store";
    private static final DateTimeFormatter DAY = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 10, SignStyle.NOT_NEGATIVE)
            .appendPattern("-MM-dd")
            .toFormatter(Locale.ROOT);

    private PostgresTime() {}

    public static boolean holdsMillis(long epochMillis) {
        return epochMillis >= FIRST_DAY * DAY_MILLIS && epochMillis < END_MILLIS;
    }

    /** A time outside the range becomes {@code infinity} or {@code -infinity}. */
    public static long micros(long epochMillis) {
        if (!holdsMillis(epochMillis)) {
            return epochMillis < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return (epochMillis - EPOCH_MILLIS) * 1000;
    }

    static long micros(TimestampData time) throws UnstorableValue {
        if (!holdsMillis(time.getMillisecond())) {
            throw new UnstorableValue(OUT_OF_RANGE);
        }
        return micros(time.getMillisecond()) + time.getNanoOfMillisecond() / 1000;
    }

    static int days(int epochDay) throws UnstorableValue {
        if (epochDay < FIRST_DAY || epochDay > LAST_DATE) {
            throw new UnstorableValue(OUT_OF_RANGE);
        }
        return epochDay - EPOCH_DAY;
    }

    static String print(LocalDate day, String time) {
        return DAY.format(day) + time + (day.getYear() > 0 ? "" : " BC");
    }

    /** Quotes what {@link #print} gave, if it lies in the years that Flink's literals reach. */
    static String inLiteral(String printed) {
        if (printed.indexOf('-') != 4 || printed.endsWith("BC")) {
            throw PgType.misfit(printed, "the years 1 to 9999");
        }
        return PgType.quoted(printed);
    }
}
