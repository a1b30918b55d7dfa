package dev.weir.engine.sink;

import java.time.LocalDate;

/** PostgreSQL's binary dates and timestamps, which count from the year 2000. */
final class PostgresTime {
    static final long DAY_MILLIS = 86_400_000;

    private static final int EPOCH_DAY = (int) LocalDate.of(2000, 1, 1).toEpochDay();
    private static final long FIRST_DAY = LocalDate.of(-4713, 11, 24).toEpochDay();
    private static final long LAST_DATE = LocalDate.of(5_874_897, 12, 31).toEpochDay();
    private static final long END_MILLIS = LocalDate.of(294_277, 1, 1).toEpochDay() * DAY_MILLIS;

    private PostgresTime() {}

    static boolean holdsDay(int epochDay) {
        return epochDay >= FIRST_DAY && epochDay <= LAST_DATE;
    }

    static int days(int epochDay) {
        return epochDay - EPOCH_DAY;
    }

    static boolean holdsMillis(long epochMillis) {
        return epochMillis >= FIRST_DAY * DAY_MILLIS && epochMillis < END_MILLIS;
    }

    /** A time outside the range becomes {@code infinity} or {@code -infinity}. */
    static long micros(long epochMillis) {
        if (!holdsMillis(epochMillis)) {
            return epochMillis < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return (epochMillis - EPOCH_DAY * DAY_MILLIS) * 1000;
    }
}
