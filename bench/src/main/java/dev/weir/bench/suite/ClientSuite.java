package dev.weir.bench.suite;

import dev.weir.bench.data.Input;
import dev.weir.bench.data.Transactions;
import dev.weir.bench.rig.Race;
import dev.weir.bench.rig.Report;
import dev.weir.bench.rig.Rig;
import dev.weir.bench.rig.Stopwatch;
import dev.weir.bench.rig.WeirServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** What Weir's endpoints cost, beside a direct connection to the same PostgreSQL. */
final class ClientSuite {
    /** pgbench makes 100,000 accounts for each unit of scale. */
    private static final int ROWS = 1_000_000;

    private static final String ALL_ROWS = "SELECT aid, bid, abalance, filler FROM pgbench_accounts";
    private static final Pattern RATE = Pattern.compile("tps = ([\\d.]+)");

    @FunctionalInterface
    private interface Rate {
        double through(int port) throws Exception;
    }

    private final Rig rig;
    private final WeirServer weir;

    private ClientSuite(Rig rig) throws Exception {
        this.rig = rig;
        this.weir = rig.weir();
    }

    static void run(Rig rig) throws Exception {
        var suite = new ClientSuite(rig);
        suite.passThrough();
        suite.flinkStatements();
    }

    private void passThrough() throws Exception {
        var report =
                new Report("Through Weir's PostgreSQL endpoint (per second)", "Case", "Direct", "Through Weir", "Kept");
        pgbench(weir.port(), "--initialize", "--scale=10");
        for (int clients : List.of(8, 200)) {
            compare(report, "pgbench -S, " + clients + " connections", port -> transactionRate(port, clients));
        }
        var text = new ByteArrayOutputStream();
        copyApi(weir.connection()).copyOut("COPY pgbench_accounts TO STDOUT", text);
        byte[] rows = text.toByteArray();
        weir.execute("CREATE TABLE copied (LIKE pgbench_accounts)");
        compare(
                report,
                "rows by COPY FROM",
                port -> rowRate(port, connection -> {
                    connection.setAutoCommit(false);
                    copyApi(connection).copyIn("COPY copied FROM STDIN", new ByteArrayInputStream(rows));
                    connection.rollback();
                }));
        compare(
                report,
                "rows by COPY TO",
                port -> rowRate(
                        port,
                        connection -> copyApi(connection)
                                .copyOut("COPY pgbench_accounts TO STDOUT", OutputStream.nullOutputStream())));
        compare(report, "rows by SELECT", port -> rowRate(port, connection -> fetch(connection, ALL_ROWS)));
        weir.execute("DROP TABLE copied");
        pgbench(weir.port(), "--initialize", "--init-steps=d");
    }

    private void flinkStatements() throws Exception {
        var race = new Race(rig);
        var report = new Report("Flink statements on a warm server (seconds)", "Case", "Stock", "Weir");
        Input small = FileRaces.input(rig, Transactions.ON_TIME, Input.Layout.CSV, 1_000);
        Race.Course course = FileRaces.replay(small, Workload.BRANCH.flink());
        for (int i = 0; i < 3; i++) {
            race.warmUp(course);
        }
        Race.Result result = race.run(course, List.of(Race.Tuning.ONE_TASK));
        report.row("a table from 1,000 rows", result.peerSeconds(), result.weirSeconds());

        race.timeWeir(
                FileRaces.replay(
                        FileRaces.input(rig, Transactions.ON_TIME, Input.Layout.CSV, ROWS), "SELECT * FROM txns"),
                1);
        String rest = "jdbc:flink://127.0.0.1:%d?user=%s&password=%s"
                .formatted(weir.restPort(), WeirServer.USER, WeirServer.PASSWORD);
        try (Connection flinkDriver = DriverManager.getConnection(rest)) {
            for (String table : List.of("txns", Race.WEIR_TABLE)) {
                String what = table.equals("txns") ? "a Flink query" : "a result table";
                report.row("1M rows of " + what + ", by pgJDBC", "", fetchTime(weir.connection(), table));
                report.row("1M rows of " + what + ", by Flink's driver", "", fetchTime(flinkDriver, table));
            }
        }
    }

    private double fetchTime(Connection connection, String table) throws Exception {
        return Stopwatch.best(2, () -> {}, () -> fetch(connection, "SELECT * FROM " + table));
    }

    /** The two sides take turns, so that a drift in the machine's speed favours neither. */
    private void compare(Report report, String name, Rate rate) throws Exception {
        if (!rig.settings().includes(name)) {
            return;
        }
        double direct = 0;
        double through = 0;
        for (int run = 0; run < rig.settings().runs(); run++) {
            direct = Math.max(direct, rate.through(weir.postgresPort()));
            through = Math.max(through, rate.through(weir.port()));
        }
        report.row(name, Math.round(direct), Math.round(through), Report.percent(through / direct));
    }

    @FunctionalInterface
    private interface Transfer {
        void over(Connection connection) throws Exception;
    }

    private static double rowRate(int port, Transfer transfer) throws Exception {
        try (Connection connection = WeirServer.connect(port)) {
            return ROWS / Stopwatch.seconds(() -> transfer.over(connection));
        }
    }

    private static void fetch(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            int count = 0;
            while (rows.next()) {
                count++;
            }
            if (count != ROWS) {
                throw new IllegalStateException(query + " gave " + count + " rows");
            }
        }
    }

    private static CopyManager copyApi(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    private static double transactionRate(int port, int clients) throws Exception {
        String output = pgbench(port, "--select-only", "--no-vacuum", "--time=4", "--client=" + clients);
        Matcher rate = RATE.matcher(output);
        if (!rate.find()) {
            throw new IOException(output);
        }
        return Double.parseDouble(rate.group(1));
    }

    private static String pgbench(int port, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of("pgbench", "--host=127.0.0.1", "--port=" + port, "--username=" + WeirServer.USER));
        command.addAll(List.of(arguments));
        command.add("weir");
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("PGPASSWORD", WeirServer.PASSWORD);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(output);
        }
        return output;
    }
}
