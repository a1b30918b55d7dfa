package dev.weir.engine.reader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.time.Watermarks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class StreamReaderTest {
    private static final long TIMEOUT = 30_000;

    /** Whatever the batches and restores, a row meets the watermark of a reader that sends one after every row. */
    @Test
    void lazyWatermarksAreAsGoodAsOneAfterEveryRow() throws Exception {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            long delay = random.nextInt(10);
            long lateness = random.nextInt(10);
            long[] times =
                    LongStream.range(0, 200).map(i -> i - random.nextInt(30)).toArray();

            List<ReaderRig.Seen> expected = new ArrayList<>();
            long watermark = Watermarks.NONE;
            for (long time : times) {
                if (!ReaderRig.isFilteredOut(time)) {
                    expected.add(new ReaderRig.Seen(
                            time, time < watermark ? watermark : Watermarks.NONE, time + lateness < watermark));
                }
                watermark = Math.max(watermark, time - delay);
            }

            ReaderRig rig = new ReaderRig(Map.of(), delay, lateness);
            for (int from = 0, to; from < times.length; from = to) {
                to = Math.min(times.length, from + 1 + random.nextInt(40));
                rig.deliver("0", Arrays.copyOfRange(times, from, to));
                rig.drain();
                if (random.nextBoolean()) {
                    rig.restart();
                }
            }
            rig.drain();
            assertThat(rig.seen).as("seed %d", seed).isEqualTo(expected);
            assertThat(rig.watermark).as("seed %d", seed).isEqualTo(watermark);
        }
    }

    @Test
    void aPartitionIsIdleOnlyOnceItsSilenceIsConfirmed() throws Exception {
        ReaderRig rig = twoPartitions(Map.of());
        rig.deliver("a", 100);
        rig.drain();
        rig.now += 10 * TIMEOUT;
        rig.drain();
        assertThat(rig.watermark).isEqualTo(Watermarks.NONE);

        rig.queue("b").behindBy(1);
        rig.queue("a").caughtUp(rig.now);
        rig.deliver("b", 40);
        rig.drain();
        assertThat(rig.watermark).isEqualTo(40);

        rig.queue("b").caughtUp(rig.now + TIMEOUT - 1);
        rig.drain();
        assertThat(rig.watermark).isEqualTo(40);
        rig.queue("b").caughtUp(rig.now + TIMEOUT);
        assertThat(rig.reader.available()).isDone();
        rig.drain();
        assertThat(rig.watermark).isEqualTo(100);
    }

    @Test
    void anIdlePartitionHoldsTimeBackAfterARestoreUntilItIsKnownToBeEmpty() throws Exception {
        ReaderRig rig = twoPartitions(Map.of());
        rig.deliver("a", 100);
        rig.queue("b").caughtUp(rig.now + TIMEOUT);
        rig.drain();
        rig.restart();
        rig.deliver("a", 200);
        rig.drain();
        assertThat(rig.watermark).isEqualTo(100);
        rig.queue("b").caughtUp(rig.now);
        rig.drain();
        assertThat(rig.watermark).isEqualTo(200);
    }

    @Test
    void theClockMovesTimeOnFromTheLastRowWhenAsked() throws Exception {
        ReaderRig rig = new ReaderRig(Map.of("scan.watermark.advance-when-idle", "true"), 5, 0);
        rig.deliver("a", 100);
        rig.drain();
        rig.queue("a").caughtUp(rig.now + TIMEOUT + 7);
        rig.drain();
        assertThat(rig.watermark).isEqualTo(95 + TIMEOUT + 7);
    }

    @Test
    void aPartitionThatRunsAheadWaitsForOneWhoseRowsAreOnTheirWay() throws Exception {
        ReaderRig rig = twoPartitions(Map.of());
        rig.queue("b").behindBy(2);
        rig.deliver("b", 1);
        rig.deliver("a", 1_000_000);
        rig.deliver("a", 2_000_000);
        rig.drain();
        assertThat(rig.seen).extracting(ReaderRig.Seen::time).containsExactlyInAnyOrder(1L, 1_000_000L);
        rig.queue("b").caughtUp(rig.now);
        rig.drain();
        assertThat(rig.seen).hasSize(3);
    }

    @Test
    void aStreamThatRunsAheadWaitsForTheJobsOthers() throws Exception {
        ReaderRig rig = new ReaderRig(Map.of(), 0, 0);
        try (StreamAlignment behind = rig.streamOf("job");
                StreamAlignment stranger = rig.streamOf("another job")) {
            behind.exchange(reading(1));
            stranger.exchange(reading(1));
            rig.deliver("a", 1_000_000);
            rig.deliver("a", 2_000_000);
            rig.drain();
            assertThat(rig.seen).hasSize(1);
            behind.exchange(reading(990_000));
            assertThat(rig.reader.available()).isDone();
            rig.drain();
            assertThat(rig.seen).hasSize(2);
        }
    }

    @Test
    void anIdleStreamGoesAlongWithTheOthersButNotToTheirEnd() throws Exception {
        ReaderRig rig = new ReaderRig(Map.of(), 0, 0);
        try (StreamAlignment other = rig.streamOf("job")) {
            other.exchange(reading(50));
            PartitionQueue queue = rig.queue("a");
            rig.drain();
            rig.now += TIMEOUT;
            queue.caughtUp(rig.now);
            rig.drain();
            assertThat(rig.watermark).isEqualTo(Watermarks.NONE);
            rig.reader.alignment().allHaveJoined();
            rig.drain();
            assertThat(rig.watermark).isEqualTo(50);

            rig.deliver("a", 10);
            rig.drain();
            other.exchange(reading(90));
            rig.drain();
            assertThat(rig.seen).containsExactly(new ReaderRig.Seen(10, 50, true));
            assertThat(rig.watermark).isEqualTo(50);

            other.exchange(reading(Watermarks.END));
            rig.queue("a").caughtUp(rig.now + TIMEOUT);
            rig.drain();
            assertThat(rig.watermark).isEqualTo(50);
        }
    }

    @Test
    void timeAdvancesByRequestOnlyAfterEveryPartitionHasServedIt() throws Exception {
        ReaderRig rig = twoPartitions(Map.of());
        Fetched served = new Fetched.Served(new FlushRequest(1, 500));
        rig.queue("a").add(served);
        rig.drain();
        rig.deliver("b", 10);
        rig.queue("b").add(served);
        rig.drain();
        assertThat(rig.seen).containsExactly(new ReaderRig.Seen(10, Watermarks.NONE, false));
        assertThat(rig.watermark).isEqualTo(500);
        assertThat(rig.progress.servedRequest()).isEqualTo(1);
    }

    @Test
    void aFetcherWaitsUntilThePartitionsThatItFoundAreAssigned() throws Exception {
        ReaderRig rig = new ReaderRig(Map.of(), 0, 0);
        PartitionQueue known = rig.queue("a");
        rig.drain();
        var asking = new FutureTask<>(() -> rig.buffer.queues(List.of("a", "b", "c")));
        new Thread(asking).start();
        rig.reader.available().get();
        assertThat(rig.buffer.takeFound()).containsExactly("b", "c");
        assertThat(asking).isNotDone();

        rig.reader.add(List.of(PartitionSplit.at("b", null), PartitionSplit.at("c", null)));
        assertThat(asking.get()).hasSize(3).startsWith(known);
    }

    @Test
    void aStreamWithoutPartitionsKeepsItsTimeThroughARestore() throws Exception {
        ReaderRig rig = new ReaderRig(Map.of(), 0, 0);
        rig.buffer.serveWithoutPartitions(new FlushRequest(3, 500));
        rig.drain();
        rig.restart();
        rig.deliver("a", 10);
        rig.drain();
        rig.reader.reportProgress();
        assertThat(rig.seen).containsExactly(new ReaderRig.Seen(10, 500, true));
        assertThat(rig.progress.servedRequest()).isEqualTo(3);
        assertThat(rig.progress.partitions()).hasSize(1);
    }

    @Test
    void reportsTheDelayAndTheDisorder() throws Exception {
        ReaderRig rig = new ReaderRig(Map.of(), 5, 0);
        rig.deliver("a", 1000, 999, 993, 991, 992, 977, 1, 1001);
        rig.drain();
        rig.reader.reportProgress();
        assertThat(rig.progress.delay()).isEqualTo(5);
        assertThat(rig.rowsRead.disorder()).isEqualTo(Map.of(0L, 2L, 1L, 1L, 7L, 1L, 8L, 2L, 20L, 1L, 896L, 1L));
    }

    private static StreamAlignment.Status reading(long watermark) {
        return new StreamAlignment.Status(watermark, watermark, false);
    }

    private static ReaderRig twoPartitions(Map<String, String> options) throws Exception {
        ReaderRig rig = new ReaderRig(options, 0, 0);
        rig.queue("a");
        rig.queue("b");
        rig.drain();
        return rig;
    }
}
