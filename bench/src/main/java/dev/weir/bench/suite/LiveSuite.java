package dev.weir.bench.suite;

import dev.weir.bench.data.Input;
import dev.weir.bench.data.Line;
import dev.weir.bench.data.Transactions;
import dev.weir.bench.rig.Report;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Stopwatch;
import dev.weir.bench.rig.WeirServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.postgresql.PGConnection;

/** Stored streams and live tables at their default settings. */
final class LiveSuite {
    private static final int ROWS_PER_SECOND = 50_000;
    private static final int BATCH_MILLIS = 20;
    private static final int WINDOW_MILLIS = 100;
    private static final int WARM_UP_WINDOWS = 100;
    private static final int TIMED_WINDOWS = 300;
    private static final String PER_WINDOW = """
        SELECT window_start, window_end, branch, COUNT(*) AS n
        FROM TABLE(TUMBLE(TABLE ticks, DESCRIPTOR(ts), INTERVAL '0.100' SECOND)) GROUP BY window_start, window_end, branch""";

    private final Rig rig;
    private final WeirServer weir;
    private final Report report = new Report("Live input", "Measure", "Value");

    private LiveSuite(Rig rig) throws Exception {
        this.rig = rig;
        this.weir = rig.weir();
    }

    static void run(Rig rig) throws Exception {
        var suite = new LiveSuite(rig);
        suite.weir.execute("CREATE TABLE ticks (" + Transactions.COLUMNS + ", WATERMARK FOR ts AS ts)");
        if (rig.settings().includes("latency")) {
            suite.latency();
        }
        if (rig.settings().includes("copy")) {
            suite.copyRate();
        }
        if (rig.settings().includes("idle")) {
            suite.manyTables();
        }
        suite.weir.execute("DROP TABLE ticks");
    }

    static void copy(Connection connection, String table, Input input) throws IOException, SQLException {
        try (InputStream rows = Files.newInputStream(input.path())) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY " + table + " FROM STDIN (FORMAT csv)", rows);
        }
    }

    /** From just before the row that closes a window is sent, until a reader sees the window. */
    private void latency() throws Exception {
        weir.execute("CREATE MATERIALIZED TABLE per_window AS " + PER_WINDOW);
        Map<Long, Long> closedAt = new ConcurrentHashMap<>();
        var feeding = new FutureTask<>(() -> feed(closedAt));
        new Thread(feeding, "feeder").start();

        List<Double> delays = new ArrayList<>();
        String latest = "SELECT (extract(epoch FROM max(window_start)) * 1000)::bigint FROM per_window";
        for (long next = 0; next < WARM_UP_WINDOWS + TIMED_WINDOWS; Thread.sleep(10)) {
            long visible = Math.floorDiv(weir.number(latest) - Transactions.START, WINDOW_MILLIS);
            for (; next <= visible; next++) {
                delays.add((System.nanoTime() - closedAt.getOrDefault(next, 0L)) / 1e9);
            }
            if (feeding.isDone()) {
                feeding.get();
            }
        }
        List<Double> timed = delays.subList(WARM_UP_WINDOWS, WARM_UP_WINDOWS + TIMED_WINDOWS).stream()
                .sorted()
                .toList();
        report.row("rows per second fed while timing latency", feeding.get());
        report.row("median latency, seconds", timed.get(timed.size() / 2));
        report.row("p99 latency, seconds", timed.get(timed.size() * 99 / 100));
        weir.execute("DROP MATERIALIZED TABLE per_window", "TRUNCATE ticks");
    }

    private long feed(Map<Long, Long> closedAt) throws Exception {
        var random = new SplittableRandom(rig.settings().seed());
        var line = new Line(Transactions.ON_TIME, "csv");
        long start = System.nanoTime();
        long row = 0;
        try (Connection writer = WeirServer.connect(weir.port())) {
            for (long millis = 0; millis <= (WARM_UP_WINDOWS + TIMED_WINDOWS) * WINDOW_MILLIS; millis += BATCH_MILLIS) {
                var batch = new StringBuilder();
                for (int i = 0; i < ROWS_PER_SECOND * BATCH_MILLIS / 1000; i++) {
                    batch.append(Transactions.describe(row++, random, line)
                                    .time(Transactions.START + millis)
                                    .take())
                            .append('\n');
                }
                TimeUnit.NANOSECONDS.sleep(start + millis * 1_000_000 - System.nanoTime());
                closedAt.putIfAbsent(millis / WINDOW_MILLIS - 1, System.nanoTime());
                writer.unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("COPY ticks FROM STDIN (FORMAT csv)", new StringReader(batch.toString()));
            }
        }
        return Math.round(row / ((System.nanoTime() - start) / 1e9));
    }

    private void copyRate() throws Exception {
        Input input = FileRaces.warmUpInput(rig, Transactions.ON_TIME, Input.Layout.CSV);
        weir.execute("CREATE TABLE plain_table (" + Transactions.COLUMNS.replace("STRING", "text") + ")");
        double plain = copyTime("plain_table", input);
        double stream = copyTime("ticks", input);
        report.row(
                "COPY into a plain table, rows per second",
                Math.round(rig.settings().warmUpRows() / plain));
        report.row("COPY into a stored stream, share of that", Report.percent(plain / stream));
        weir.execute("DROP TABLE plain_table", "TRUNCATE ticks");
    }

    private double copyTime(String table, Input input) throws Exception {
        return Stopwatch.best(
                rig.settings().runs(),
                () -> weir.execute("TRUNCATE " + table, "CHECKPOINT"),
                () -> copy(weir.connection(), table, input));
    }

    private void manyTables() throws Exception {
        createTables(0, 20);
        feedAndFlush(0, 20);
        Thread.sleep(10_000);
        Duration before = weir.cpuTime();
        double waited = Stopwatch.seconds(() -> Thread.sleep(30_000));
        double used = weir.cpuTime().minus(before).toMillis() / 1e3;
        report.row("20 idle tables, share of a core (Weir and PostgreSQL)", Report.percent(used / waited));

        createTables(20, 50);
        feedAndFlush(1, 50);
        long right = 0;
        for (int i = 0; i < 50; i++) {
            right += weir.number("SELECT count(*) FROM idle_" + i) == 1 ? 1 : 0;
        }
        report.row("50 live tables all have the result", rig.verdict(right == 50));
        for (int i = 0; i < 50; i++) {
            weir.execute("DROP MATERIALIZED TABLE idle_" + i);
        }
    }

    private void createTables(int from, int to) throws SQLException {
        for (int i = from; i < to; i++) {
            weir.execute("CREATE MATERIALIZED TABLE idle_" + i + " AS " + PER_WINDOW);
        }
    }

    private void feedAndFlush(int second, int tables) throws SQLException {
        weir.execute("INSERT INTO ticks (branch, ts) VALUES ('BR100', '2026-03-02 08:00:0" + second + "')");
        for (int i = 0; i < tables; i++) {
            weir.execute("CALL weir.flush('idle_" + i + "')");
        }
    }
}
