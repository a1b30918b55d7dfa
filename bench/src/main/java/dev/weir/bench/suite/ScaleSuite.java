package dev.weir.bench.suite;

import dev.weir.bench.data.Events;
import dev.weir.bench.data.Input;
import dev.weir.bench.data.Transactions;
import dev.weir.bench.rig.Race;
import dev.weir.bench.rig.Report;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Stopwatch;
import dev.weir.bench.rig.WeirServer;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** More rows, and more state than the heap holds. */
final class ScaleSuite {
    private static final String SMALL_HEAP = "-Xmx1g";
    private static final long HOURS = 20;
    private static final String SMALL_HOME = "small-home";
    private static final String FLUSH = "CALL weir.flush('hourly')";
    private static final String CREATE = "CREATE MATERIALIZED TABLE hourly AS "
            + Workload.windowed("TUMBLE(TABLE txns, DESCRIPTOR(ts), INTERVAL '1' HOUR)", "k", "SUM(amount) AS total");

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
                "Checkpoint bytes for one more row",
                "Right");
        try (var weir = new WeirServer(rig.scratch(SMALL_HOME), SMALL_HEAP, List.of())) {
            if (rig.settings().includes("complete")) {
                complete(rig, weir, report, input, pairs);
            }
            if (rig.settings().includes("live")) {
                live(rig, weir, report, input, pairs);
            }
        }
    }

    private static void complete(Rig rig, WeirServer weir, Report report, Input input, long pairs) throws Exception {
        weir.execute(input.declaration(false));
        double seconds = Stopwatch.seconds(() -> weir.execute(CREATE));
        report.row("complete answer", seconds, "", "", checkAndDrop(rig, weir, pairs));
    }

    private static void live(Rig rig, WeirServer weir, Report report, Input input, long pairs) throws Exception {
        Path folder = Files.createDirectories(rig.scratch("followed"));
        Files.copy(input.path(), folder.resolve("rows.csv"));
        String followed = new Input(input.events(), "csv", folder).options() + ", 'source.monitor-interval' = '1 s'";
        weir.execute(input.events().declaration(followed).replace("'30' SECOND", "'24' HOUR"));
        double seconds = Stopwatch.seconds(() -> weir.execute(CREATE, FLUSH));
        long stateBytes = weir.number("SELECT state_bytes FROM weir.status WHERE name = 'hourly'");

        File checkpoints = rig.scratch(SMALL_HOME).resolve("flink/checkpoints").toFile();
        Set<File> before = Set.copyOf(FileUtils.listFiles(checkpoints, null, true));
        Files.writeString(folder.resolve("straggler.csv"), "straggler,1.00,2026-03-02 08:30:00\n");
        weir.execute(FLUSH);
        long addedBytes = FileUtils.listFiles(checkpoints, null, true).stream()
                .filter(file -> !before.contains(file))
                .mapToLong(File::length)
                .sum();

        seconds +=
                Stopwatch.seconds(() -> weir.execute("CALL weir.advance('hourly', TIMESTAMP '2026-03-04 00:00:00')"));
        report.row("live, 24-hour delay", seconds, stateBytes, addedBytes, checkAndDrop(rig, weir, pairs));
    }

    private static String checkAndDrop(Rig rig, WeirServer weir, long pairs) throws Exception {
        boolean right = weir.number("SELECT count(*) FROM hourly WHERE n = 2 AND total = 3.50") == pairs
                && weir.number("SELECT count(*) FROM hourly WHERE k <> 'straggler'") == pairs;
        weir.execute("DROP MATERIALIZED TABLE hourly", "DROP TABLE txns");
        return rig.verdict(right);
    }
}
