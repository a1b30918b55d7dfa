package dev.weir.engine.reader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.time.Watermarks;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class EventTimeCountsTest {
    private static final long DAY = Duration.ofDays(1).toMillis();

    @Test
    void neverUnderstatesTheTimeOfALostRowAndOverstatesItByAFractionOfItsAge() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            long step = 1L << random.nextInt(28);
            long disorder = 1L << random.nextInt(30);
            long first = random.nextLong(-10 * DAY, 10 * DAY);
            long[] times = LongStream.range(0, 1 + random.nextInt(3000))
                    .map(i -> first + i * step - random.nextLong(disorder))
                    .toArray();
            List<Long> saved = censusOf(times, random);
            long lost = times[random.nextInt(times.length)];
            long age = Arrays.stream(times).max().orElseThrow() - lost;
            LongPredicate gone = random.nextBoolean() ? time -> time <= lost : time -> time == lost;

            assertThat(saved.size()).as("seed %d", seed).isLessThan(3 * 130);
            assertThat(recount(saved, times, time -> false)).as("seed %d", seed).isEqualTo(Watermarks.NONE);
            assertThat(recount(saved, times, gone)).as("seed %d", seed).isBetween(lost, lost + age / 3 + 1000);
        }
    }

    @Test
    void tellsOneDayFromTheNext() {
        long[] times =
                LongStream.range(0, 3 * 1440).map(minute -> minute * 60_000).toArray();
        assertThat(recount(censusOf(times, new Random(1)), times, time -> time < DAY))
                .isEqualTo(DAY - 60_000);
    }

    /** Saves and restores it now and then, as checkpoints do. */
    private static List<Long> censusOf(long[] times, Random random) {
        EventTimeCounts census = new EventTimeCounts(List.of(), Watermarks.NONE, false);
        for (long time : times) {
            census.count(time);
            if (random.nextInt(500) == 0) {
                census = new EventTimeCounts(census.save(), Watermarks.NONE, false);
            }
        }
        return census.save();
    }

    private static long recount(List<Long> saved, long[] times, LongPredicate gone) {
        EventTimeCounts census = new EventTimeCounts(saved, Watermarks.NONE, true);
        Arrays.stream(times).filter(gone.negate()).forEach(census::count);
        return census.highestTime();
    }
}
