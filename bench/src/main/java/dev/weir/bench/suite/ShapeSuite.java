package dev.weir.bench.suite;

import dev.weir.bench.data.Input;
import dev.weir.bench.data.Transactions;
import dev.weir.bench.rig.Race;
import dev.weir.bench.rig.Report;
import dev.weir.bench.rig.Rig;
import java.util.List;

/** Each function and query shape at two sizes, beside stock Flink where it has them. */
final class ShapeSuite {
    private static final int SMALL = 100_000;
    private static final String MINUTES = "TABLE(TUMBLE(TABLE txns, DESCRIPTOR(ts), INTERVAL '1' MINUTE))";
    private static final String PER_MERCHANT =
            "SELECT window_start, window_end, window_time, merchant, SUM(amount) AS total FROM " + MINUTES
                    + " GROUP BY window_start, window_end, window_time, merchant";
    private static final String NARROW = "WITH narrow AS (SELECT txn_id, card_id, branch, amount, ts FROM txns) ";

    private record Shape(String name, boolean inStock, String query) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape(
                    "GROUP BY",
                    true,
                    "SELECT merchant, COUNT(*) AS n, SUM(amount) AS total FROM txns GROUP BY merchant"),
            new Shape("ROLLUP", true, """
                SELECT window_start, branch, GROUPING(branch) AS total, COUNT(*) AS n FROM %s
                GROUP BY window_start, window_end, ROLLUP(branch) HAVING branch IS NOT NULL""".formatted(MINUTES)),
            new Shape("window Top-N", true, """
                SELECT window_start, place, merchant, total FROM (SELECT *, ROW_NUMBER() OVER
                  (PARTITION BY window_start, window_end ORDER BY total DESC, merchant) AS place FROM (%s))
                WHERE place <= 3""".formatted(PER_MERCHANT)),
            new Shape("window deduplication", true, """
                SELECT window_start, branch, ts FROM (SELECT *, ROW_NUMBER() OVER
                  (PARTITION BY window_start, window_end, branch ORDER BY ts) AS place FROM %s)
                WHERE place = 1""".formatted(MINUTES)),
            new Shape("window over a window", true, """
                WITH minutes AS (SELECT window_time AS closed, merchant, total FROM (%s))
                SELECT window_start, merchant, MAX(total) AS most
                FROM TABLE(TUMBLE(TABLE minutes, DESCRIPTOR(closed), INTERVAL '1' HOUR))
                GROUP BY window_start, window_end, merchant""".formatted(PER_MERCHANT)),
            new Shape("window join", true, """
                SELECT a.txn_id, b.txn_id AS declined FROM (SELECT * FROM %1$s WHERE channel = 'atm') a
                JOIN (SELECT * FROM %1$s WHERE status = 'DECLINED') b
                ON a.card_id = b.card_id AND a.window_start = b.window_start AND a.window_end = b.window_end
                WHERE a.amount > b.amount + 4000""".formatted(MINUTES)),
            new Shape("interval join", true, """
                SELECT a.txn_id, b.txn_id AS declined FROM txns a JOIN txns b
                ON a.card_id = b.card_id AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '5' SECOND
                WHERE a.channel = 'atm' AND b.status = 'DECLINED'"""),
            new Shape("lookup join", true, """
                WITH placed AS (SELECT t.ts, b.region FROM (SELECT *, PROCTIME() AS seen FROM txns) t
                  JOIN branches FOR SYSTEM_TIME AS OF t.seen AS b ON t.branch = b.branch)
                SELECT window_start, region, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE placed, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                GROUP BY window_start, window_end, region"""),
            new Shape("OVER RANGE", true, """
                SELECT txn_id, n FROM (SELECT txn_id, COUNT(*) OVER
                  (PARTITION BY card_id ORDER BY ts RANGE INTERVAL '10' SECOND PRECEDING) AS n FROM txns)
                WHERE n > 12"""),
            aggregate("APPROX_PERCENTILE(amount, 0.95)"),
            aggregate("APPROX_DISTINCT(card_id)"),
            aggregate("ARRAY_SUM(LAST_N(amount, 10, ts))"),
            aggregate("ARRAY_AVG(LAST_N(amount, 10, ts))"),
            new Shape("AFTER_HOURS", false, perBranch("COUNT(*) FILTER (WHERE AFTER_HOURS(ts, 'Europe/Berlin'))")),
            new Shape(
                    "COUNT_TUMBLE",
                    false,
                    NARROW
                            + "SELECT branch, ARRAY_SUM(amount) AS total FROM COUNT_TUMBLE(TABLE narrow PARTITION BY branch, 100, DESCRIPTOR(ts))"),
            new Shape(
                    "COUNT_HOP",
                    false,
                    NARROW
                            + "SELECT branch, ARRAY_SUM(amount) AS total FROM COUNT_HOP(TABLE narrow PARTITION BY branch, 50, 100, DESCRIPTOR(ts))"),
            new Shape(
                    "DEDUPLICATE",
                    false,
                    NARROW
                            + "SELECT txn_id FROM DEDUPLICATE(TABLE narrow PARTITION BY card_id, INTERVAL '1' HOUR, DESCRIPTOR(ts))"),
            new Shape(
                    "DISORDER",
                    false,
                    NARROW + "SELECT txn_id FROM DISORDER(TABLE narrow, DESCRIPTOR(ts)) WHERE seconds_behind > 19"));

    private ShapeSuite() {}

    static void run(Rig rig) throws Exception {
        int large = rig.settings().rows();
        var report = new Report(
                "Shapes and functions, at %,d and %,d rows of CSV (seconds)".formatted(SMALL, large),
                "Shape",
                "Stock, small",
                "Weir, small",
                "Stock, large",
                "Weir, large",
                "Ratio, large",
                "Growth",
                "Equal");
        var race = new Race(rig);
        rig.weir()
                .execute(
                        "CREATE TABLE branches (branch text PRIMARY KEY, region integer)",
                        "INSERT INTO branches SELECT 'BR' || n, n % 7 FROM generate_series(100, 299) AS n");
        for (Shape shape : SHAPES) {
            if (!rig.settings().includes(shape.name())) {
                continue;
            }
            List<Race.Tuning> tunings = shape.inStock() ? List.of(Race.Tuning.ONE_TASK) : List.of();
            race.run(course(rig, shape, SMALL), tunings);
            Race.Result few = race.run(course(rig, shape, SMALL), tunings);
            Race.Result many = race.run(course(rig, shape, large), tunings);
            report.row(
                    shape.name(),
                    few.peerSeconds(),
                    few.weirSeconds(),
                    many.peerSeconds(),
                    many.weirSeconds(),
                    Report.times(many.ratio()),
                    Report.times(many.weirSeconds() / few.weirSeconds()),
                    shape.inStock() ? FileRaces.verdict(rig, many) : "");
        }
        race.dropResult();
        rig.weir().execute("DROP TABLE branches");
    }

    private static Race.Course course(Rig rig, Shape shape, int rows) throws Exception {
        Input input = FileRaces.input(rig, Transactions.ON_TIME, Input.Layout.CSV, rows);
        Race.Course course = FileRaces.replay(input, shape.query());
        String branches = """
            CREATE TABLE branches (branch STRING, region INT) WITH (%s, 'lookup.cache' = 'PARTIAL',
              'lookup.partial-cache.max-rows' = '10000')""".formatted(rig.weir().jdbcOptions("branches"));
        return new Race.Course(
                course.weirStreams(), List.of(input.declaration(false), branches), shape.query(), "", List.of());
    }

    private static Shape aggregate(String call) {
        return new Shape(
                call.substring(0, call.indexOf('(')) + (call.contains("LAST_N") ? " of LAST_N" : ""),
                false,
                perBranch(call));
    }

    private static String perBranch(String call) {
        return Workload.windowed(
                "HOP(TABLE txns, DESCRIPTOR(ts), INTERVAL '1' MINUTE, INTERVAL '5' MINUTE)",
                "branch",
                call + " AS measure");
    }
}
