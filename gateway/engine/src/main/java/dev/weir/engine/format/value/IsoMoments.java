package dev.weir.engine.format.value;

import static dev.weir.engine.format.value.PlainClock.twoDigits;

import dev.weir.engine.format.Bytes;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Reads the spellings of ISO 8601 and SQL straight from bytes. Anything else is left to {@link SpelledMoments}. */
final class IsoMoments {
    private static final int DATE_LENGTH = "2026-03-02".length();
    private static final int SECONDS_END = "2026-03-02 08:01:00".length();
    private static final int MAX_OFFSET = 18 * 3600;

    /** "00:00:00", and what lifts a byte past 0x7f when it is above "29:59:59" less that. */
    private static final long MIDNIGHT = 0x30303a30303a3030L;

    private static final long CLOCK_HEADROOM = 0x767a7f767a7f767dL;

    // Rows near each other mostly share their date.
    private long lastYearAndMonth;
    private int lastDay = -1;
    private long lastMidnight;

    boolean read(byte[] bytes, int from, int to, Moment moment) {
        int length = to - from;
        if (length < DATE_LENGTH || !readDate(bytes, from)) {
            return false;
        }
        if (length == DATE_LENGTH) {
            moment.set(lastMidnight, 0, Moment.NO_OFFSET);
            return true;
        }
        byte between = bytes[from + DATE_LENGTH];
        if (length < SECONDS_END || (between != ' ' && between != 'T')) {
            return false;
        }
        long clock = Bytes.word(bytes, from + DATE_LENGTH + 1) ^ MIDNIGHT;
        long pairs = clock * 10 + (clock >>> 8);
        int hour = (int) pairs & 0xff;
        if (((clock + CLOCK_HEADROOM | clock) & Bytes.HIGH_BITS) != 0 || hour > 23) {
            return false;
        }
        int at = from + SECONDS_END;
        int nanos = 0;
        if (at < to && bytes[at] == '.') {
            int first = ++at;
            for (int digit; at < to && (char) (digit = bytes[at] - '0') <= 9; at++) {
                nanos = nanos * 10 + digit;
            }
            if (at == first || at - first > 9) {
                return false;
            }
            nanos *= (int) NumberText.POWERS_OF_TEN[9 - (at - first)];
        }
        int offset = at == to ? Moment.NO_OFFSET : offset(bytes, at, to);
        moment.set(lastMidnight + hour * 3600 + (pairs >>> 24 & 0xff) * 60 + (pairs >>> 48 & 0xff), nanos, offset);
        return at == to || offset != Moment.NO_OFFSET;
    }

    private boolean readDate(byte[] bytes, int from) {
        long yearAndMonth = Bytes.word(bytes, from);
        int day = twoDigits(bytes, from + 8);
        if (yearAndMonth == lastYearAndMonth && day == lastDay) {
            return day > 0;
        }
        int century = twoDigits(bytes, from);
        int yearOfCentury = twoDigits(bytes, from + 2);
        int year = century * 100 + yearOfCentury;
        int month = twoDigits(bytes, from + 5);
        byte mark = bytes[from + 4];
        if ((mark != '-' && mark != '/')
                || bytes[from + 7] != mark
                || (century | yearOfCentury) < 0
                || month < 1
                || month > 12
                || day < 1
                || day > Month.of(month).length(Year.isLeap(year))) {
            return false;
        }
        lastYearAndMonth = yearAndMonth;
        lastDay = day;
        lastMidnight = LocalDate.of(year, month, day).toEpochDay() * Moment.SECONDS_PER_DAY;
        return true;
    }

    private static int offset(byte[] bytes, int from, int to) {
        int length = to - from;
        byte sign = bytes[from];
        if (length == 1 && sign == 'Z') {
            return 0;
        }
        boolean hasMinutes = length == "+0200".length() || (length == "+02:00".length() && bytes[from + 3] == ':');
        if ((sign != '+' && sign != '-') || (!hasMinutes && length != "+02".length())) {
            return Moment.NO_OFFSET;
        }
        int hours = twoDigits(bytes, from + 1);
        int minutes = hasMinutes ? twoDigits(bytes, to - 2) : 0;
        int seconds = hours * 3600 + minutes * 60;
        if ((hours | minutes) < 0 || minutes > 59 || seconds > MAX_OFFSET) {
            return Moment.NO_OFFSET;
        }
        return sign == '-' ? -seconds : seconds;
    }
}
