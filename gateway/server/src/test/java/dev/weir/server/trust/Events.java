package dev.weir.server.trust;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/** An endless input in numbered batches, each of which follows from the seed alone. */
record Events(long seed) {
    static final int BATCH_ROWS = 100;
    static final String COLUMNS =
            "(id BIGINT, k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '2' SECOND)";

    static final LocalDateTime START = LocalDateTime.parse("2024-03-02T00:00:00");
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);
    private static final int MILLIS_APART = 30;
    private static final int KEYS = 8;

    /** CSV lines. One row in ten is up to 30 s behind, and the last of the batch has no time, so is rejected. */
    List<String> batch(int number) {
        SplittableRandom random = new SplittableRandom(seed * 1_000_003 + number);
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < BATCH_ROWS; row++) {
            long id = (long) number * BATCH_ROWS + row;
            int behind = random.nextInt(random.nextInt(10) == 0 ? 30_000 : 1000);
            lines.add("%d,k%d,%d,%s"
                    .formatted(
                            id,
                            random.nextInt(KEYS),
                            random.nextInt(1000),
                            row == BATCH_ROWS - 1 ? "" : time(id * MILLIS_APART - behind)));
        }
        return lines;
    }

    String text(int batch) {
        return String.join("\n", batch(batch)) + "\n";
    }

    /** A time by which every window over so many batches has ended. */
    static String timeAfter(int batches) {
        return time((long) batches * BATCH_ROWS * MILLIS_APART + 120_000);
    }

    private static String time(long millis) {
        return TIME.format(START.plus(Duration.ofMillis(millis)));
    }
}
