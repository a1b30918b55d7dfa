package dev.weir.bench.data;

import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/** Card transactions, a thousand for each second of event time. */
public final class Transactions {
    public static final long START = Instant.parse("2026-03-02T08:00:00Z").toEpochMilli();
    public static final String COLUMNS = "txn_id BIGINT, account_id BIGINT, card_id STRING, branch STRING, "
            + "merchant STRING, channel STRING, status STRING, amount DECIMAL(12,2), ts TIMESTAMP(3)";

    /** At most 20 s out of order, so that a delay of 30 s leaves none late. */
    public static final Events ON_TIME = new Events(
            "txns",
            "txns",
            COLUMNS,
            (number, random, line) -> describe(number, random, line).time(onTime(number, random)));

    /** As {@link #ON_TIME}, but 15% are behind the watermark, by up to 55 s. */
    public static final Events PARTLY_LATE = new Events(
            "late-txns",
            "txns",
            COLUMNS,
            (number, random, line) -> describe(number, random, line)
                    .time(
                            random.nextInt(100) < 15
                                    ? START + number - random.nextInt(31_000, 85_000)
                                    : onTime(number, random)));

    private static final List<String> CHANNELS = List.of("pos", "atm", "web", "app");

    private Transactions() {}

    public static long onTime(long number, SplittableRandom random) {
        return START + number - random.nextInt(random.nextInt(10) == 0 ? 20_000 : 500);
    }

    /** All but the time. A few accounts are very busy, and each card is in use for a minute or two. */
    public static Line describe(long number, SplittableRandom random, Line line) {
        return line.number(number)
                .number((long) (Math.pow(random.nextDouble(), 3) * 100_000))
                .text("C" + (number / 40 + random.nextInt(2_000)))
                .text("BR" + random.nextInt(100, 300))
                .text("M" + random.nextInt(10_000, 15_000))
                .text(CHANNELS.get(random.nextInt(CHANNELS.size())))
                .text(random.nextInt(100) < 6 ? "DECLINED" : "APPROVED")
                .cents(random.nextInt(100, 500_100));
    }
}
