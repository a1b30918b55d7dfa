package dev.weir.engine.format.value;

import dev.weir.engine.format.value.Spellings.DateOrder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Reads dates and times as people, spreadsheets and logs write them, and refuses those with two meanings. */
record SpelledMoments(Spellings spellings) {
    private static final String CLOCK = "(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)"
            + "(?:[.,](?<fraction>\\d+))?)?(?:[ \u00a0\u202f]?(?<half>[ap])\\.?m\\.?)?";
    private static final String ZONE =
            " ?(?:(?:z|utc|gmt)(?<utc>)|(?:utc|gmt)?(?<offset>[-+]\\d\\d?(?::?\\d\\d){0,2}))?"
                    + "(?: utc| ?\\[?(?<region>[a-z]+/[-+\\w/]+|utc)]?)?";
    private static final Pattern TIME = Pattern.compile(CLOCK, Pattern.CASE_INSENSITIVE);
    private static final Pattern SEPARATED = Pattern.compile(
            "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
                    + "(?<a>\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/. ]{1,2}"
                    + "(?<b>\\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]{1,2}(?<c>\\d{1,4})"
                    + "(?:(?:[t:_]|,? {1,2}(?:at )?)" + CLOCK + ZONE + ")?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern COMPACT = Pattern.compile(
            "(?<a>(?:19|20)\\d\\d)(?<b>\\d\\d)(?<c>\\d\\d)(?:[t ]?(?<hour>\\d\\d)(?<minute>\\d\\d)(?<second>\\d\\d)"
                    + "(?:[.,](?<fraction>\\d+))?(?<half>(?!))?" + ZONE + ")?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern LONG_YEAR = Pattern.compile("(?:[-+]\\d{4,}|\\d{5,})-\\d\\d-\\d\\d.*");
    private static final int MAX_LENGTH = 200;

    /** Two-digit years stand for 1970 to 2069, as in PostgreSQL. */
    private static final int FIRST_SHORT_YEAR = 70;

    static BadValue outOfRange() {
        return new BadValue("is outside the years 1 to 9999.");
    }

    static LocalTime timeOfDay(String text) {
        Matcher parts = TIME.matcher(text);
        try {
            if (parts.matches()) {
                return clock(parts);
            }
        } catch (DateTimeException e) {
            throw new BadValue("is a time of day that does not exist.");
        }
        throw new BadValue("is not a time of day such as 08:01:00.");
    }

    /** False if the text does not follow the pattern. */
    static boolean readByPattern(DateTimeFormatter pattern, String text, Moment moment) {
        TemporalAccessor parsed;
        try {
            parsed = pattern.parse(text);
        } catch (DateTimeException e) {
            // Text of the pattern's shape must not go on to be read another way.
            if (e.getCause() instanceof DateTimeException) {
                throw doesNotExist();
            }
            return false;
        }
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (date == null) {
            return false;
        }
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        set(
                moment,
                date.atTime(time == null ? LocalTime.MIDNIGHT : time),
                offset != null ? offset : parsed.query(TemporalQueries.zone()));
        return true;
    }

    /** False if the text has no known shape. */
    boolean read(String text, Moment moment) {
        if (text.length() > MAX_LENGTH) {
            return false;
        }
        Matcher parts = SEPARATED.matcher(text);
        if (!parts.matches() && !parts.usePattern(COMPACT).matches()) {
            if (LONG_YEAR.matcher(text).matches()) {
                throw outOfRange();
            }
            return false;
        }
        try {
            LocalDate date = date(parts.group("a"), parts.group("b"), parts.group("c"));
            if (date == null) {
                return false;
            }
            set(moment, date.atTime(parts.group("hour") == null ? LocalTime.MIDNIGHT : clock(parts)), zone(parts));
            return true;
        } catch (DateTimeException e) {
            throw doesNotExist();
        }
    }

    private static BadValue doesNotExist() {
        return new BadValue("names a date, time or zone that does not exist.");
    }

    private static void set(Moment moment, LocalDateTime time, @Nullable ZoneId zone) {
        int offset = zone == null
                ? Moment.NO_OFFSET
                : zone.getRules().getOffset(time).getTotalSeconds();
        moment.set(time.toEpochSecond(ZoneOffset.UTC), time.getNano(), offset);
    }

    private @Nullable LocalDate date(String a, String b, String c) {
        DateOrder order = spellings.dateOrder();
        if (!isNumber(a)) {
            return dateOf(c, a, b);
        }
        if (a.length() > 2 || (order == DateOrder.YMD && c.length() <= 2)) {
            return dateOf(a, b, c);
        }
        if (!isNumber(b) || order == DateOrder.DMY) {
            return dateOf(c, b, a);
        }
        if (order == DateOrder.MDY) {
            return dateOf(c, a, b);
        }
        int first = Integer.parseInt(a);
        int second = Integer.parseInt(b);
        if (c.length() == 4 && (first > 12 || second > 12 || first == second)) {
            return first > 12 ? dateOf(c, b, a) : dateOf(c, a, b);
        }
        if (c.length() % 2 != 0) {
            return null;
        }
        throw new BadValue("could have the day or the month first. Set " + spellings.option("date-order")
                + (c.length() == 4 ? " to 'DMY' or 'MDY'." : " to 'DMY', 'MDY' or 'YMD'."));
    }

    private static @Nullable LocalDate dateOf(String year, String month, String day) {
        int monthNumber = isNumber(month) ? Integer.parseInt(month) : monthNamed(month);
        if (year.length() % 2 != 0 || !isNumber(day) || day.length() > 2 || monthNumber < 0) {
            return null;
        }
        int yearNumber = Integer.parseInt(year);
        if (year.length() == 2) {
            yearNumber += yearNumber < FIRST_SHORT_YEAR ? 2000 : 1900;
        }
        return LocalDate.of(yearNumber, monthNumber, Integer.parseInt(day));
    }

    private static int monthNamed(String name) {
        for (Month month : Month.values()) {
            if (month.name().regionMatches(true, 0, name, 0, name.length())) {
                return month.getValue();
            }
        }
        return -1;
    }

    private static boolean isNumber(String part) {
        return part.charAt(0) <= '9';
    }

    private static LocalTime clock(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        String half = parts.group("half");
        if (half != null) {
            if (hour < 1 || hour > 12) {
                throw new DateTimeException("no such hour");
            }
            hour = hour % 12 + (half.toLowerCase(Locale.ROOT).equals("p") ? 12 : 0);
        }

        String fraction = parts.group("fraction");
        return LocalTime.of(
                hour,
                Integer.parseInt(parts.group("minute")),
                NumberUtils.toInt(parts.group("second")),
                fraction == null ? 0 : Integer.parseInt(fraction + "00000000", 0, 9, 10));
    }

    private static @Nullable ZoneId zone(Matcher parts) {
        String offset = parts.group("offset");
        if (offset != null) {
            return ZoneOffset.of(offset.indexOf(':') == 2 ? offset.charAt(0) + "0" + offset.substring(1) : offset);
        }
        String region = parts.group("region");
        if (parts.group("utc") != null || "utc".equalsIgnoreCase(region)) {
            return ZoneOffset.UTC;
        }
        return region == null ? null : ZoneId.of(region);
    }
}
