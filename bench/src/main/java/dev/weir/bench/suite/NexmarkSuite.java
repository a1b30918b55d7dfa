package dev.weir.bench.suite;

import dev.weir.bench.data.Events;
import dev.weir.bench.data.Input;
import dev.weir.bench.data.Transactions;
import dev.weir.bench.rig.Floors;
import dev.weir.bench.rig.Race;
import dev.weir.bench.rig.Race.Tuning;
import dev.weir.bench.rig.Report;
import dev.weir.bench.rig.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * The windowed queries of the Nexmark auction benchmark, over ten thousand events a second. Of every 50, one is a new
 * person, three are auctions and the rest are bids; half of the bids go to one hot auction, and most come from one hot
 * bidder.
 */
final class NexmarkSuite {
    private static final int CYCLE = 50;
    private static final int AUCTIONS_PER_CYCLE = 3;
    private static final int BIDS_PER_CYCLE = 46;

    private static final Events PEOPLE = new Events(
            "people",
            "person",
            "id BIGINT, name STRING, city STRING, ts TIMESTAMP(3)",
            (number, random, line) -> line.number(number)
                    .text("name" + random.nextInt(10_000))
                    .text("city" + random.nextInt(100))
                    .time(time(number, 1)));
    private static final Events AUCTIONS = new Events(
            "auctions",
            "auction",
            "id BIGINT, item STRING, seller BIGINT, category INT, reserve BIGINT, ts TIMESTAMP(3)",
            (number, random, line) -> line.number(number)
                    .text("item" + random.nextInt(1_000_000))
                    .number(recent(number / AUCTIONS_PER_CYCLE, 1_000, 75, random))
                    .number(random.nextInt(5))
                    .number(random.nextInt(100, 1_000_000))
                    .time(time(number, AUCTIONS_PER_CYCLE)));
    private static final Events BIDS = new Events(
            "bids",
            "bid",
            "auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, ts TIMESTAMP(3)",
            (number, random, line) -> line.number(recent(number * AUCTIONS_PER_CYCLE / BIDS_PER_CYCLE, 100, 50, random))
                    .number(recent(number / BIDS_PER_CYCLE, 1_000, 75, random))
                    .number((long) Math.pow(10, 2 + random.nextDouble() * 6))
                    .text("channel" + random.nextInt(10_000))
                    .text("https://shop.example/item/" + random.nextInt(1_000_000))
                    .time(time(number, BIDS_PER_CYCLE)));

    private static final String TEN_SECONDS = "TABLE(TUMBLE(TABLE %s, DESCRIPTOR(ts), INTERVAL '10' SECOND))";
    private static final String SAME_WINDOW = "a.window_start = b.window_start AND a.window_end = b.window_end";

    private record Query(String name, List<Events> streams, String sql) {}

    private static final List<Query> QUERIES = List.of(
            new Query("5, hot items", List.of(BIDS), """
                WITH counts AS (SELECT window_start, window_end, auction, COUNT(*) AS bids
                  FROM TABLE(HOP(TABLE bid, DESCRIPTOR(ts), INTERVAL '2' SECOND, INTERVAL '10' SECOND))
                  GROUP BY window_start, window_end, auction)
                SELECT a.window_start, a.auction, a.bids FROM counts a
                JOIN (SELECT window_start, window_end, MAX(bids) AS most FROM counts GROUP BY window_start, window_end) b
                ON a.bids = b.most AND %s""".formatted(SAME_WINDOW)),
            new Query("7, highest bid", List.of(BIDS), """
                SELECT a.window_start, a.auction, a.bidder, a.price FROM %1$s a
                JOIN (SELECT window_start, window_end, MAX(price) AS highest FROM %1$s GROUP BY window_start, window_end) b
                ON a.price = b.highest AND %2$s""".formatted(TEN_SECONDS.formatted("bid"), SAME_WINDOW)),
            new Query("8, new sellers", List.of(PEOPLE, AUCTIONS), """
                SELECT a.window_start, a.id, a.name
                FROM (SELECT window_start, window_end, id, name FROM %s GROUP BY window_start, window_end, id, name) a
                JOIN (SELECT window_start, window_end, seller FROM %s GROUP BY window_start, window_end, seller) b
                ON a.id = b.seller AND %s""".formatted(
                            TEN_SECONDS.formatted("person"), TEN_SECONDS.formatted("auction"), SAME_WINDOW)),
            new Query("11, user sessions", List.of(BIDS), """
                SELECT window_start, window_end, bidder, COUNT(*) AS bids
                FROM TABLE(SESSION(TABLE bid PARTITION BY bidder, DESCRIPTOR(ts), INTERVAL '10' SECOND))
                GROUP BY window_start, window_end, bidder"""));

    private NexmarkSuite() {}

    static void run(Rig rig) throws Exception {
        var report = new Report(
                "Nexmark, from JSON (seconds)",
                "Query",
                "Result rows",
                "Stock",
                "Weir",
                "Ratio",
                "Parse floor",
                "COPY floor",
                "Equal");
        var race = new Race(rig);
        for (Query query : QUERIES) {
            if (!rig.settings().includes(query.name())) {
                continue;
            }
            race.warmUp(FileRaces.course(inputs(rig, query, rig.settings().warmUpRows()), true, query.sql(), ""));
            List<Input> inputs = inputs(rig, query, rig.settings().rows());
            Race.Result result = race.run(
                    FileRaces.course(inputs, true, query.sql(), ""), List.of(Tuning.ONE_TASK, Tuning.TWO_TASKS));
            double parse = 0;
            for (Input input : inputs) {
                parse += Floors.parse(input, query.sql());
            }
            report.row(
                    query.name(),
                    result.rows(),
                    result.peerSeconds(),
                    result.weirSeconds(),
                    Report.times(result.ratio()),
                    parse,
                    Floors.copy(rig.weir(), race.key()),
                    FileRaces.verdict(rig, result));
        }
    }

    /** The streams that the query reads have this many rows together. */
    private static List<Input> inputs(Rig rig, Query query, long rows) throws Exception {
        List<Input> inputs = new ArrayList<>();
        for (Events events : query.streams()) {
            long share = events == PEOPLE ? rows / 4 : events == AUCTIONS ? rows * 3 / 4 : rows;
            inputs.add(FileRaces.input(rig, events, Input.Layout.JSON, share));
        }
        return inputs;
    }

    private static long time(long number, int perCycle) {
        return Transactions.START + number * CYCLE / perCycle / 10;
    }

    /** The hot one of the latest {@code span} ids, or else any of them. */
    private static long recent(long latest, int span, int hotPercent, SplittableRandom random) {
        return random.nextInt(100) < hotPercent ? latest / 100 * 100 : Math.max(0, latest - random.nextInt(span));
    }
}
