package dev.weir.engine.format.value;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Tries each way of writing a moment in turn: the declared pattern, ISO 8601, a count since 1970, other spellings. */
final class MomentReader {
    /** From here on, ten digits could as well be a date and an hour, such as 2026030208. */
    private static final long FIRST_AMBIGUOUS_SECOND = 1_900_000_000L;

    private final Spellings spellings;
    private final IsoMoments iso = new IsoMoments();
    private final SpelledMoments spelled;
    private final Moment moment = new Moment();
    private final @Nullable DateTimeFormatter pattern;
    private byte[] lastDate = {};
    private long lastMidnight;

    MomentReader(Spellings spellings) {
        this.spellings = spellings;
        this.spelled = new SpelledMoments(spellings);
        this.pattern = spellings.timestampPattern();
    }

    /** The result is valid until the next call. */
    Moment read(byte[] bytes, int from, int to, boolean allowsEpoch) {
        if (pattern != null || !iso.read(bytes, from, to, moment)) {
            readUnusual(bytes, from, to, allowsEpoch);
        }
        return moment;
    }

    private void readUnusual(byte[] bytes, int from, int to, boolean allowsEpoch) {
        if (pattern != null && SpelledMoments.readByPattern(pattern, text(bytes, from, to), moment)) {
            return;
        }
        if (allowsEpoch && readEpoch(bytes, from, to)) {
            return;
        }
        if (!readOnLastDate(bytes, from, to)) {
            readSpelled(bytes, from, to, allowsEpoch);
        }
    }

    /** Rows near each other mostly share their date, so its spelling need not be worked out again. */
    private boolean readOnLastDate(byte[] bytes, int from, int to) {
        int clock = from + lastDate.length;
        if (clock == from || clock >= to || !Arrays.equals(bytes, from, clock, lastDate, 0, lastDate.length)) {
            return false;
        }
        int second = PlainClock.read(bytes, clock, to);
        moment.set(lastMidnight + second, 0, Moment.NO_OFFSET);
        return second >= 0;
    }

    private void rememberDate(byte[] bytes, int from, int to) {
        int clock = to;
        while (clock > from && bytes[clock - 1] != ' ') {
            clock--;
        }
        int second = PlainClock.read(bytes, clock, to);
        if (second >= 0) {
            lastDate = Arrays.copyOfRange(bytes, from, clock);
            lastMidnight = moment.seconds - second;
        }
    }

    private void readSpelled(byte[] bytes, int from, int to, boolean allowsEpoch) {
        String text = text(bytes, from, to);
        if (spelled.read(text, moment)) {
            rememberDate(bytes, from, to);
        } else {
            throw new BadValue(whyNot(text, allowsEpoch));
        }
    }

    private String whyNot(String text, boolean allowsEpoch) {
        if (text.matches("[2-7]\\d{4}([.,]\\d+)?")) {
            return "looks like a spreadsheet's day number. Format the cells as dates, and save the file again.";
        }
        if (allowsEpoch && text.matches("-?[\\d.]+")) {
            return "is a number, not a time. If it counts from 1970, set " + spellings.option("epoch-unit")
                    + " to 's', 'ms', 'us' or 'ns'.";
        }
        return "is not a date or time such as 2026-03-02 08:01:00. For another spelling, set "
                + spellings.option("timestamp-pattern") + ".";
    }

    private static String text(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, StandardCharsets.UTF_8);
    }

    private boolean readEpoch(byte[] bytes, int from, int to) {
        boolean negative = bytes[from] == '-';
        int first = negative ? from + 1 : from;
        int at = first;
        long count = 0;
        for (int digit; at < to && at - first < 19 && (char) (digit = bytes[at] - '0') <= 9; at++) {
            count = count * 10 + digit;
        }
        ChronoUnit unit = spellings.epochUnit();
        if (unit == null && !negative) {
            unit = evidentUnit(count, at - first);
        }
        if (unit == null || at == first || count < 0 || (at < to && bytes[at] != '.')) {
            return false;
        }
        long fraction = 0;
        for (long weight = unit.getDuration().toNanos() / 10; ++at < to; weight /= 10) {
            int digit = bytes[at] - '0';
            if ((char) digit > 9) {
                return false;
            }
            fraction += digit * weight;
        }
        if (unit == ChronoUnit.SECONDS && count > Instant.MAX.getEpochSecond() / 2) {
            throw SpelledMoments.outOfRange();
        }
        int sign = negative ? -1 : 1;
        Instant instant = Instant.EPOCH.plus(sign * count, unit).plusNanos(sign * fraction);
        moment.set(instant.getEpochSecond(), instant.getNano(), 0);
        return true;
    }

    /** Each of these lengths gives a year after 2000 in one unit, and nonsense in the others. */
    private static @Nullable ChronoUnit evidentUnit(long count, int digits) {
        if (count < NumberText.POWERS_OF_TEN[Math.max(0, digits - 1)]) {
            return null;
        }
        return switch (digits) {
            case 10 -> count < FIRST_AMBIGUOUS_SECOND ? ChronoUnit.SECONDS : null;
            case 13 -> ChronoUnit.MILLIS;
            case 16 -> ChronoUnit.MICROS;
            case 19 -> ChronoUnit.NANOS;
            default -> null;
        };
    }
}
