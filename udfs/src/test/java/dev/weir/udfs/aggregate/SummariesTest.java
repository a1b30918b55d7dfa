package dev.weir.udfs.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However rows are ordered, split, stored and merged, a summary gives one answer, and that is near the true one. */
class SummariesTest {
    private final Random random = new Random(5);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 999, 1000, 1001, 5000, 50_000})
    void percentiles(int count) throws IOException {
        List<Double> sorted = IntStream.range(0, count)
                .mapToObj(i -> (random.nextInt(5) - 1) * Math.exp(4 * random.nextGaussian()))
                .sorted()
                .toList();
        for (double fraction : new double[] {0, 0.1, 0.3, 0.5, 0.95, 1}) {
            BiConsumer<Distribution, Double> add = (summary, value) -> summary.add(value, fraction);
            double rank = fraction * (count - 1);
            double below = sorted.get((int) Math.floor(rank));
            double above = sorted.get((int) Math.ceil(rank));
            double error = count <= Distribution.EXACT_LIMIT ? 0 : Distribution.RELATIVE_ERROR;

            Double answer = scrambled(new Distribution(), sorted, add).percentile();

            assertThat(answer)
                    .isEqualTo(scrambled(new Distribution(), sorted, add).percentile())
                    .isCloseTo(
                            below + rank % 1 * (above - below),
                            within(error * Math.max(Math.abs(below), Math.abs(above))));
        }
    }

    @Test
    void percentilesOfPartsWithDifferentRanges() {
        for (int round = 0; round < 3000; round++) {
            var whole = new Distribution();
            var direct = new Distribution();
            for (int parts = 0; parts < 2; parts++) {
                var part = new Distribution();
                double[] values = random.doubles(3, 0, 9).map(Math::exp).toArray();
                for (int i = 0; i <= Distribution.EXACT_LIMIT; i++) {
                    part.add(values[i % values.length], 0.5);
                    direct.add(values[i % values.length], 0.5);
                }
                whole.merge(part);
            }
            assertThat(whole.percentile()).isEqualTo(direct.percentile());
        }
    }

    @Test
    void percentilesOfTheLargestNumbers() throws IOException {
        for (int copies : new int[] {1, 2000}) {
            List<Double> values = new ArrayList<>(Collections.nCopies(copies, Double.MAX_VALUE));
            values.addAll(Collections.nCopies(copies, -Double.MAX_VALUE));

            assertThat(scrambled(new Distribution(), values, (summary, value) -> summary.add(value, 0.5))
                            .percentile())
                    .isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1000, 1001, 5000, 200_000})
    void distinctCounts(int count) throws IOException {
        List<Long> twice = IntStream.range(0, 2 * count).mapToObj(i -> i / 2L).toList();
        var function = new ApproxDistinct();

        long answer =
                scrambled(new DistinctHashes(), twice, function::accumulate).count();

        assertThat(answer)
                .isEqualTo(scrambled(new DistinctHashes(), twice, function::accumulate)
                        .count())
                .isCloseTo(count, within(count <= DistinctHashes.EXACT_LIMIT ? 0L : count / 50));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 500})
    void latestValues(int n) throws IOException {
        List<Integer> times = IntStream.range(0, 300).boxed().toList();

        LatestValues latest = scrambled(
                new LatestValues(), times, (summary, time) -> summary.add(time, Instant.ofEpochMilli(time), n));

        assertThat(latest.values()).containsExactlyElementsOf(times.subList(Math.max(0, 300 - n), 300));
    }

    @Test
    void rowsOfOneTimeKeepTheirOrderThroughARestore() throws IOException {
        LatestValues latest = new LatestValues();
        for (String value : new String[] {"a", "b", null, "c"}) {
            latest.add(value, Instant.EPOCH, 3);
            latest = restored(latest);
        }

        assertThat(latest.values()).containsExactly("b", null, "c");
    }

    private <S extends Summary<S>, V> S scrambled(S empty, List<V> values, BiConsumer<S, V> add) throws IOException {
        List<V> shuffled = new ArrayList<>(values);
        Collections.shuffle(shuffled, random);
        S whole = empty.copy();
        for (int from = 0; from < shuffled.size(); ) {
            int to = Math.min(shuffled.size(), from + 1 + random.nextInt(1 + shuffled.size() / 3));
            S part = empty.copy();
            shuffled.subList(from, to).forEach(value -> add.accept(part, value));
            whole.merge(random.nextBoolean() ? part : restored(part));
            whole = random.nextBoolean() ? whole.copy() : restored(whole);
            from = to;
        }
        return whole;
    }

    private static <S extends Summary<S>> S restored(S summary) throws IOException {
        var bytes = new DataOutputSerializer(64);
        summary.write(bytes);
        // Flink may read into an object that it has used before.
        S restored = summary.copy();
        restored.read(new DataInputDeserializer(bytes.getCopyOfBuffer()));
        return restored;
    }
}
