package dev.weir.engine.format.value;

import dev.weir.engine.time.WallClock;
import java.time.LocalDate;
import org.apache.flink.table.data.TimestampData;

/** Packs milliseconds up to a precision of 3, and microseconds up to 6. Finer digits than the type's are cut off. */
public final class TimestampParser extends PackingParser {
    private static final long FIRST_SECOND = LocalDate.of(1, 1, 1).toEpochDay() * Moment.SECONDS_PER_DAY;
    private static final long END_SECOND = LocalDate.of(10_000, 1, 1).toEpochDay() * Moment.SECONDS_PER_DAY;

    private final MomentReader reader;
    private final WallClock clock;
    private final int precision;
    private final boolean instant;

    TimestampParser(int precision, boolean instant, Spellings spellings) {
        this.precision = precision;
        this.instant = instant;
        this.reader = new MomentReader(spellings);
        this.clock = new WallClock(spellings.zone());
    }

    public static TimestampData unpack(long packed, int precision) {
        return precision <= 3
                ? TimestampData.fromEpochMillis(packed)
                : TimestampData.fromEpochMillis(Math.floorDiv(packed, 1000), Math.floorMod(packed, 1000) * 1000);
    }

    static long checkRange(long seconds) {
        if (seconds < FIRST_SECOND || seconds >= END_SECOND) {
            throw SpelledMoments.outOfRange();
        }
        return seconds;
    }

    static int truncate(int nanos, int precision) {
        return nanos - nanos % (int) NumberText.POWERS_OF_TEN[9 - precision];
    }

    @Override
    public boolean packs() {
        return precision <= 6;
    }

    @Override
    public long pack(byte[] bytes, int from, int to, boolean literal) {
        Moment moment = reader.read(bytes, from, to, true);
        long seconds = seconds(moment);
        int nanos = precision == 3 || precision == 6 ? moment.nanos : truncate(moment.nanos, precision);
        return precision <= 3 ? seconds * 1000 + nanos / 1_000_000 : seconds * 1_000_000 + nanos / 1000;
    }

    @Override
    public Object parse(byte[] bytes, int from, int to, boolean literal) {
        Moment moment = reader.read(bytes, from, to, true);
        int nanos = truncate(moment.nanos, precision);
        return TimestampData.fromEpochMillis(seconds(moment) * 1000 + nanos / 1_000_000, nanos % 1_000_000);
    }

    private long seconds(Moment moment) {
        long written = checkRange(moment.seconds);
        if (moment.offset == Moment.NO_OFFSET) {
            return instant ? checkRange(clock.firstInstantOf(written * 1000) / 1000) : written;
        }
        return checkRange(instant ? written - moment.offset : clock.wallTime((written - moment.offset) * 1000) / 1000);
    }
}
