package dev.weir.engine.scalar;

import static org.apache.commons.lang3.math.NumberUtils.toInt;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Reads dates and times for a cast, as PostgreSQL reads ISO 8601. A type with no zone ignores one that is written. */
final class TimeText {
    private static final Pattern FORM = Pattern.compile("(?:(\\d{4})-(\\d\\d?)-(\\d\\d?)(?:T| +|$))?"
            + "(?:(\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{1,9})\\d*)?)?)?"
            + " *(Z|UTC|GMT|[-+]\\d\\d?|[-+]\\d\\d:?\\d\\d(?::\\d\\d)?|[A-Za-z]+/[\\w/]+)?");
    private static final int YEAR = 1;
    private static final int HOUR = 4;
    private static final int FRACTION = 7;
    private static final int ZONE = 8;

    private TimeText() {}

    static Object read(String text, Calendar target) {
        Matcher parts = FORM.matcher(text.trim());
        boolean clockOnly = target.type().is(LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE);
        try {
            if (parts.matches() && parts.group(clockOnly ? HOUR : YEAR) != null && !"0000".equals(parts.group(YEAR))) {
                return valueOf(parts, target);
            }
        } catch (DateTimeException impossible) {
            // Such as February 30th.
        }
        throw ValueText.unreadable(text, target.type())
                .withHint(clockOnly ? "Write a time as '08:02:00'." : "Write a time as '2026-03-02 08:02:00'.");
    }

    private static Object valueOf(Matcher parts, Calendar target) {
        LocalDate day = parts.group(YEAR) == null
                ? LocalDate.EPOCH
                : LocalDate.of(toInt(parts.group(YEAR)), toInt(parts.group(YEAR + 1)), toInt(parts.group(YEAR + 2)));
        String fraction = parts.group(FRACTION);
        int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
        int hour = toInt(parts.group(HOUR));
        int minute = toInt(parts.group(HOUR + 1));
        int second = toInt(parts.group(HOUR + 2));
        boolean endOfDay = hour == 24 && minute + second + nanos == 0;
        LocalDateTime time = endOfDay && !target.type().is(LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE)
                ? day.atStartOfDay().plusDays(target.type().is(LogicalTypeRoot.DATE) ? 0 : 1)
                : day.atTime(LocalTime.of(hour, minute, second, nanos));
        String zone = parts.group(ZONE);
        return zone == null
                ? target.write(time)
                : new Calendar(
                                target.type(),
                                Character.isLetter(zone.charAt(0)) ? ZoneId.of(zone) : ZoneOffset.of(zone))
                        .write(time);
    }
}
