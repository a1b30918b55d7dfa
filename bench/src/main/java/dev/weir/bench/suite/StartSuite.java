package dev.weir.bench.suite;

import dev.weir.bench.rig.Peer;
import dev.weir.bench.rig.Race;
import dev.weir.bench.rig.Report;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.StockFlink;
import dev.weir.bench.rig.Stopwatch;
import dev.weir.bench.rig.WeirServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The README's example from a cold JVM. Weir also starts and stops its PostgreSQL; the peer finds one running. */
final class StartSuite {
    private static final Path EXAMPLE = Path.of("examples", "payments.sql");

    private StartSuite() {}

    static void run(Rig rig) throws Exception {
        var report = new Report("Cold start (seconds)", "Stock", "./weir run");
        var race = new Race(rig);
        Race.Course course = example(rig);
        race.timeWeir(course, 1);
        StockFlink.Job job = race.peerJob(course, Race.Tuning.ONE_TASK, Race.NO_LIMIT);
        double stock = Stopwatch.best(rig.settings().runs(), () -> {}, () -> {
            try (var peer = new Peer(rig.scratch("cold-peer.log"))) {
                peer.run(job).orElseThrow();
            }
        });
        runExample(rig);
        report.row(stock, Stopwatch.best(rig.settings().runs(), () -> {}, () -> runExample(rig)));
    }

    /** The example's stream and query, over a copy of its file without the header, which stock Flink can't skip. */
    private static Race.Course example(Rig rig) throws IOException {
        List<String> rows = Files.readAllLines(Rig.CHECKOUT.resolve("examples/payments.csv"));
        Path file = Files.write(rig.scratch("payments.csv"), rows.subList(1, rows.size()));
        String[] statements = Files.readString(Rig.CHECKOUT.resolve(EXAMPLE)).split(";");
        String stream = statements[2].replace("examples/payments.csv", file.toString());
        return new Race.Course(
                Map.of("branch_payments", stream),
                List.of(stream.replace(", 'source.replay' = 'true'", "")),
                statements[3].substring(statements[3].indexOf("SELECT")),
                "",
                List.of());
    }

    private static void runExample(Rig rig) throws IOException, InterruptedException {
        Process run = WeirServer.command(rig.scratch("cold-home"), Rig.HEAP, List.of("run", EXAMPLE.toString()))
                .directory(Rig.CHECKOUT.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        if (run.waitFor() != 0) {
            throw new IOException("./weir run failed");
        }
    }
}
