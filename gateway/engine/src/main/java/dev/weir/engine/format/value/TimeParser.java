package dev.weir.engine.format.value;

import java.nio.charset.StandardCharsets;
import java.time.LocalTime;

/** Gives milliseconds of the day, which is all that Flink keeps of a TIME. */
final class TimeParser extends PackingParser {
    @Override
    public long pack(byte[] bytes, int from, int to, boolean literal) {
        int second = PlainClock.read(bytes, from, to);
        if (second >= 0) {
            return second * 1000L;
        }
        LocalTime time = SpelledMoments.timeOfDay(new String(bytes, from, to - from, StandardCharsets.UTF_8));
        return time.toSecondOfDay() * 1000L + time.getNano() / 1_000_000;
    }

    @Override
    public Object parse(byte[] bytes, int from, int to, boolean literal) {
        return (int) pack(bytes, from, to, literal);
    }
}
