package dev.weir.bench.suite;

import dev.weir.bench.data.Events;
import dev.weir.bench.data.Input;
import dev.weir.bench.data.Transactions;
import dev.weir.bench.rig.Race;
import dev.weir.bench.rig.Report;
import dev.weir.bench.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Inputs unlike the five workloads'. */
final class UnusualSuite {
    private static final String KEYED = "k STRING, amount DECIMAL(12,2), ts TIMESTAMP(3)";
    private static final String BY_KEY = Workload.tumble("k");
    private static final int WIDE = 200;

    /** @param fewer the rows are the usual number divided by this, where each is large or has many windows */
    private record Case(String name, Events events, Input.Layout layout, int fewer, String query) {}

    private static final List<Case> CASES = List.of(
            keyed("long string keys", 5, (i, random, line) -> line.text("tenant/".repeat(40) + random.nextInt(5_000))),
            keyed(
                    "one hot key",
                    1,
                    (i, random, line) -> line.text("k" + (random.nextInt(100) < 95 ? 0 : random.nextInt(1_000)))),
            keyed("nearly all keys distinct", 2, (i, random, line) -> line.text("k" + random.nextInt(1_000_000_000))),
            new Case("200 columns", wide(), Input.Layout.CSV, 10, BY_KEY),
            new Case("nested JSON", nested(), Input.Layout.JSON, 2, """
                SELECT window_start, window_end, k, COUNT(*) AS n, SUM(amount) AS total
                FROM TABLE(TUMBLE((SELECT sale.shop.code AS k, sale.amount AS amount, ts FROM txns),
                  DESCRIPTOR(ts), INTERVAL '5' MINUTE))
                GROUP BY window_start, window_end, k"""),
            new Case("gzip", Transactions.ON_TIME, new Input.Layout("csv", 1, true), 1, Workload.BRANCH.flink()),
            new Case("10,000 small files", inOneWindow(), new Input.Layout("csv", 10_000, false), 5, BY_KEY),
            new Case(
                    "30-day HOP, sliding hourly",
                    spaced("months", Duration.ofSeconds(8), 100),
                    Input.Layout.CSV,
                    5,
                    Workload.windowed(
                            "HOP(TABLE txns, DESCRIPTOR(ts), INTERVAL '1' HOUR, INTERVAL '30' DAY)",
                            "k",
                            "SUM(amount) AS total")),
            new Case(
                    "years between rows",
                    spaced("sparse", Duration.ofDays(730), 3),
                    Input.Layout.CSV,
                    2_500,
                    Workload.windowed(
                            "HOP(TABLE txns, DESCRIPTOR(ts), INTERVAL '1' SECOND, INTERVAL '10' SECOND)",
                            "k",
                            "SUM(amount) AS total")),
            new Case("TIMESTAMP_LTZ", instants(), Input.Layout.JSON, 1, Workload.BRANCH.flink()));

    private UnusualSuite() {}

    static void run(Rig rig) throws Exception {
        var report =
                new Report("Other inputs (seconds)", "Input", "Rows", "Result rows", "Stock", "Weir", "Ratio", "Equal");
        var race = new Race(rig);
        for (Case each : CASES) {
            if (!rig.settings().includes(each.name())) {
                continue;
            }
            long rows = rig.settings().rows() / each.fewer();
            race.warmUp(FileRaces.replay(FileRaces.input(rig, each.events(), each.layout(), rows / 5), each.query()));
            Input input = FileRaces.input(rig, each.events(), each.layout(), rows);
            Race.Result result = race.run(FileRaces.replay(input, each.query()), List.of(Race.Tuning.ONE_TASK));
            report.row(
                    each.name(),
                    rows,
                    result.rows(),
                    result.peerSeconds(),
                    result.weirSeconds(),
                    Report.times(result.ratio()),
                    FileRaces.verdict(rig, result));
        }
    }

    private static Case keyed(String name, int fewer, Events.Maker key) {
        var events = new Events(name.replace(' ', '-'), "txns", KEYED, (i, random, line) -> {
            key.make(i, random, line);
            line.cents(random.nextInt(100_000)).time(Transactions.onTime(i, random));
        });
        return new Case(name, events, Input.Layout.CSV, fewer, BY_KEY);
    }

    private static Events spaced(String label, Duration between, int keys) {
        return new Events(
                label,
                "txns",
                KEYED,
                (i, random, line) -> line.text("k" + random.nextInt(keys))
                        .cents(random.nextInt(100_000))
                        .time(Transactions.START + i * between.toMillis()));
    }

    /** Stock Flink reads a folder in no particular order, and would lose the rows that this makes late. */
    private static Events inOneWindow() {
        return new Events(
                "one-window",
                "txns",
                KEYED,
                (i, random, line) -> line.text("k" + random.nextInt(1_000))
                        .cents(random.nextInt(100_000))
                        .time(Transactions.START + random.nextInt(300_000)));
    }

    private static Events wide() {
        String extra =
                IntStream.range(3, WIDE).mapToObj(i -> "c" + i + " INT, ").collect(Collectors.joining());
        return new Events("wide", "txns", extra + KEYED, (i, random, line) -> {
            IntStream.range(3, WIDE).forEach(column -> line.number(random.nextInt(100_000)));
            line.text("k" + random.nextInt(1_000))
                    .cents(random.nextInt(100_000))
                    .time(Transactions.onTime(i, random));
        });
    }

    private static Events nested() {
        return new Events(
                "nested",
                "txns",
                "sale ROW<shop ROW<code STRING, city STRING>, amount INT, tags ARRAY<STRING>>, ts TIMESTAMP(3)",
                (i, random, line) -> line.nested(
                                "{\"shop\":{\"code\":\"S" + random.nextInt(500) + "\",\"city\":\"Hue\"},\"amount\":"
                                        + random.nextInt(10_000) + ",\"tags\":[\"a\",\"b\"]}")
                        .time(Transactions.onTime(i, random)));
    }

    private static Events instants() {
        return new Events(
                "instants",
                "txns",
                Transactions.COLUMNS.replace("TIMESTAMP", "TIMESTAMP_LTZ"),
                (i, random, line) -> Transactions.describe(i, random, line).instant(Transactions.onTime(i, random)));
    }
}
