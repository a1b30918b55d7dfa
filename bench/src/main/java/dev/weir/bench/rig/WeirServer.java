package dev.weir.bench.rig;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code ./weir serve} at its defaults, reached as any client would. */
public final class WeirServer implements AutoCloseable {
    public static final String USER = "weir";
    public static final String PASSWORD = UUID.randomUUID().toString();

    private static final Pattern PORT = Pattern.compile("jdbc:postgresql://[^:]+:(\\d+)");
    private static final Pattern REST_PORT = Pattern.compile("Flink.*://[^:]+:(\\d+)");

    private final Process process;
    private final int port;
    private final int restPort;
    private final Connection connection;

    public WeirServer(Path home, String heap, List<String> flags) throws IOException, SQLException {
        List<String> arguments = new ArrayList<>(List.of("serve", "--port=0", "--rest-port=0", "--http-port=0"));
        arguments.addAll(flags);
        process = command(home, heap, arguments).start();
        BufferedReader output = process.inputReader(StandardCharsets.UTF_8);
        port = find(PORT, output);
        restPort = find(REST_PORT, output);
        connection = connect(port);
    }

    public static ProcessBuilder command(Path home, String heap, List<String> arguments) {
        List<String> command =
                new ArrayList<>(List.of(Rig.CHECKOUT.resolve("weir").toString()));
        command.addAll(arguments);
        command.add("--home=" + home);
        var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("WEIR_PASSWORD", PASSWORD);
        builder.environment().merge("WEIR_JAVA_OPTS", heap, (given, own) -> given + " " + own);
        return builder;
    }

    private static int find(Pattern pattern, BufferedReader output) throws IOException {
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            Matcher match = pattern.matcher(line);
            if (match.find()) {
                return Integer.parseInt(match.group(1));
            }
        }
        throw new IOException("Weir did not start");
    }

    public static String url(int port) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/weir";
    }

    public static Connection connect(int port) throws SQLException {
        return DriverManager.getConnection(url(port), USER, PASSWORD);
    }

    public int port() {
        return port;
    }

    public int restPort() {
        return restPort;
    }

    /** Where the PostgreSQL behind Weir listens. */
    public int postgresPort() throws SQLException {
        return (int) number("SELECT current_setting('port')::int");
    }

    /** The options by which stock Flink reaches a table in that PostgreSQL. */
    public String jdbcOptions(String table) throws SQLException {
        return "'connector' = 'jdbc', 'url' = '%s', 'table-name' = '%s', 'username' = '%s', 'password' = '%s'"
                .formatted(url(postgresPort()), table, USER, PASSWORD);
    }

    public Connection connection() {
        return connection;
    }

    public void execute(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    public List<String> column(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(Objects.requireNonNullElse(rows.getString(1), "0"));
            }
            return values;
        }
    }

    public long number(String query) throws SQLException {
        return Long.parseLong(column(query).get(0));
    }

    public boolean haveSameRows(String left, String right) throws SQLException {
        return number(
                        "SELECT count(*) FROM ((TABLE %1$s EXCEPT ALL TABLE %2$s) UNION ALL (TABLE %2$s EXCEPT ALL TABLE %1$s)) d"
                                .formatted(left, right))
                == 0;
    }

    /** Of Weir and its PostgreSQL together. */
    public Duration cpuTime() throws SQLException {
        long postmaster = ProcessHandle.of(number("SELECT pg_backend_pid()"))
                .flatMap(ProcessHandle::parent)
                .orElseThrow()
                .pid();
        List<ProcessHandle> all = new ArrayList<>(List.of(process.toHandle()));
        ProcessHandle.of(postmaster).ifPresent(parent -> {
            all.add(parent);
            parent.children().forEach(all::add);
        });
        return all.stream()
                .flatMap(each -> each.info().totalCpuDuration().stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    public long pid() {
        return process.pid();
    }

    @Override
    public void close() throws SQLException, InterruptedException {
        try {
            connection.close();
        } finally {
            process.destroy();
            process.waitFor();
        }
    }
}
