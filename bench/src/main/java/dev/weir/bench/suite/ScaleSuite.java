package dev.weir.bench.suite;

import dev.weir.bench.data.Events;
import dev.weir.bench.data.Input;
import dev.weir.bench.data.Transactions;
import dev.weir.bench.rig.Race;
import dev.weir.bench.rig.Report;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Stopwatch;
import dev.weir.bench.rig.WeirServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** More rows, and more state than the heap holds. */
final class ScaleSuite {
    private static final String SMALL_HEAP = "-Xmx1g";
    private static final long HOURS = 20;
    private static final String PER_HOUR =
            Workload.windowed("TUMBLE(TABLE txns, DESCRIPTOR(ts), INTERVAL '1' HOUR)", "k", "SUM(amount) AS total");

    private ScaleSuite() {}

    static void run(Rig rig) throws Exception {
        if (rig.settings().includes("rows")) {
            tenTimesTheRows(rig);
        }
        rig.stopServers();
        beyondTheHeap(rig);
    }

    private static void tenTimesTheRows(Rig rig) throws Exception {
        long rows = rig.settings().rows() * 2L / 5;
        var report = new Report(
                "Ten times the rows (seconds)",
                "Workload",
                "%,d rows".formatted(rows),
                "%,d rows".formatted(rows * 10),
                "Growth");
        var race = new Race(rig);
        Input few = FileRaces.input(rig, Transactions.ON_TIME, Input.Layout.CSV, rows);
        Input many = FileRaces.input(rig, Transactions.ON_TIME, Input.Layout.CSV, rows * 10);
        for (Workload workload : Workload.values()) {
            double small = race.timeWeir(FileRaces.replay(few, workload.flink()), 2);
            double large = race.timeWeir(FileRaces.replay(many, workload.flink()), 1);
            report.row(workload, small, large, Report.times(large / small));
        }
        race.dropResult();
    }

    /** Each (hour, key) pair has two rows, half a file apart and in no order of time, so that all stay open. */
    private static void beyondTheHeap(Rig rig) throws Exception {
        long pairs = rig.settings().rows() * 4L;
        var events = new Events(
                "pairs-" + pairs,
                "txns",
                "k STRING, amount DECIMAL(12,2), ts TIMESTAMP(3)",
                (i, random, line) -> line.text("customer-" + i % pairs / HOURS)
                        .cents(i < pairs ? 100 : 250)
                        .time(Transactions.START + i % pairs % HOURS * 3_600_000 + random.nextInt(3_600_000)));
        Input input = FileRaces.input(rig, events, Input.Layout.CSV, 2 * pairs);
        var report = new Report(
                "%,d open (window, key) pairs in a 1 GiB heap".formatted(pairs),
                "Input",
                "Seconds",
                "state_bytes",
                "Right");
        try (var weir = new WeirServer(rig.scratch("small-home"), SMALL_HEAP, List.of())) {
            if (rig.settings().includes("complete")) {
                measure(rig, weir, report, "complete answer", input.declaration(false), pairs, false);
            }
            if (rig.settings().includes("live")) {
                Path folder = Files.createDirectories(rig.scratch("followed"));
                Files.copy(input.path(), folder.resolve("rows.csv"));
                String followed = new Input(events, "csv", folder).options() + ", 'source.monitor-interval' = '1 s'";
                String stream = events.declaration(followed).replace("'30' SECOND", "'24' HOUR");
                measure(rig, weir, report, "live, 24-hour delay", stream, pairs, true);
            }
        }
    }

    private static void measure(
            Rig rig, WeirServer weir, Report report, String name, String stream, long pairs, boolean live)
            throws Exception {
        weir.execute(stream);
        long[] stateBytes = new long[1];
        double seconds = Stopwatch.seconds(() -> {
            weir.execute("CREATE MATERIALIZED TABLE result AS " + PER_HOUR);
            if (live) {
                weir.execute("CALL weir.flush('result')");
                stateBytes[0] = weir.number("SELECT state_bytes FROM weir.status WHERE name = 'result'");
                weir.execute("CALL weir.advance('result', TIMESTAMP '2026-03-04 00:00:00')");
            }
        });
        boolean right = weir.number("SELECT count(*) FROM result") == pairs
                && weir.number("SELECT count(*) FROM result WHERE n <> 2 OR total <> 3.50") == 0;
        report.row(name, seconds, live ? (Object) stateBytes[0] : "", rig.verdict(right));
        weir.execute("DROP MATERIALIZED TABLE result", "DROP TABLE txns");
    }
}
