package dev.weir.server.endpoint.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weir.server.testing.TestWeir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class RestEndpointTest {
    private static final String PASSWORD = "pass: wörd";
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String WINDOWS = """
            SELECT window_start, k, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '10' SECOND))
            GROUP BY window_start, window_end, k""";

    private static TestWeir weir;

    @BeforeAll
    static void declare() throws Exception {
        weir = TestWeir.shared();
        weir.run("""
                CREATE ROLE rest_mai LOGIN PASSWORD '%1$s' IN ROLE weir_analyst;
                CREATE ROLE rest_other LOGIN PASSWORD '%1$s';
                CREATE SCHEMA rest_mai AUTHORIZATION rest_mai""".formatted(PASSWORD));
        try (RestCalls mai = session("rest_mai")) {
            mai.run("CREATE TABLE clicks (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)");
            mai.run("INSERT INTO clicks VALUES ('a', '2026-03-02 00:00:01'), ('a', '2026-03-02 00:00:02'),"
                    + " ('a', '2026-03-02 00:00:11')");
        }
    }

    @AfterAll
    static void dropAll() {
        weir.dropEverything();
    }

    @Test
    void flinksJdbcDriverCreatesATableAndStreamsAQuery() throws Exception {
        try (Connection connection = DriverManager.getConnection(driverUrl(), "rest_mai", PASSWORD);
                Statement statement = connection.createStatement();
                Statement writer = connection.createStatement()) {
            statement.execute("CREATE MATERIALIZED TABLE by_driver AS " + WINDOWS);
            statement.execute("CALL weir.flush('by_driver')");
            ResultSet table =
                    statement.executeQuery("SELECT window_start, sum(n) FROM by_driver GROUP BY 1 ORDER BY 1");
            assertThat(table.next()).isTrue();
            assertThat(table.getTimestamp(1).toString()).isEqualTo("2026-03-02 00:00:00.0");
            assertThat(table.getBigDecimal(2)).isEqualByComparingTo("2");

            writer.execute("CREATE TABLE taps (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)");
            writer.execute("INSERT INTO taps VALUES ('first', '2026-03-02 00:00:01'), ('x', '2026-03-02 00:00:10')");
            ResultSet live = statement.executeQuery(WINDOWS.replace("clicks", "taps"));
            assertThat(live.next()).isTrue();
            assertThat(live.getString("k")).isEqualTo("first");
            writer.execute("INSERT INTO taps VALUES ('x', '2026-03-02 00:00:19'), ('y', '2026-03-02 00:00:20')");
            assertThat(live.next()).isTrue();
            assertThat(live.getString("k") + live.getLong("n")).isEqualTo("x2");
        }
    }

    @Test
    void aStreamedQueryGivesEachRowOnceInOrderAndThenItsEndOrItsError() throws Exception {
        try (Connection connection = DriverManager.getConnection(driverUrl(), "rest_mai", PASSWORD);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE many (n INT, pad STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)");
            statement.execute(
                    "INSERT INTO many SELECT n, repeat('x', 200), '2026-03-02' FROM generate_series(1, 12000) n");
            try (ResultSet live = statement.executeQuery("SELECT n, pad FROM many LIMIT 12000")) {
                for (int n = 1; n <= 12_000; n++) {
                    assertThat(live.next()).isTrue();
                    assertThat(live.getInt(1)).isEqualTo(n);
                }
            }

            ResultSet ending = statement.executeQuery("SELECT n FROM many WHERE FALSE UNION ALL SELECT 7");
            assertThat(ending.next()).isTrue();
            assertThat(ending.getInt(1)).isEqualTo(7);
            assertThat(ending.next()).isFalse();

            assertThatThrownBy(() -> statement
                            .executeQuery("SELECT 1 / (n - 1) FROM many LIMIT 1")
                            .next())
                    .hasStackTraceContaining("by zero");
        }
    }

    @Test
    void flinksJdbcDriverIsRefusedAWrongPassword() {
        assertThatThrownBy(() -> DriverManager.getConnection(driverUrl(), "rest_mai", "wrong"))
                .hasStackTraceContaining("name and password are needed");
    }

    @Test
    void flinksSqlClientCreatesATableAndStreamsAQuery(@TempDir Path folder) throws Exception {
        Path script = Files.writeString(folder.resolve("script.sql"), """
                SET 'sql-client.execution.result-mode' = 'tableau';
                CREATE MATERIALIZED TABLE by_client AS %1$s;
                CALL weir.flush('by_client');
                SELECT 'kept ' || n AS note, now()::date IS NOT NULL AS postgres FROM by_client;
                SELECT 'live ' || CAST(n AS STRING) AS note FROM (%1$s);
                """.formatted(WINDOWS));
        Files.writeString(folder.resolve("config.yaml"), "parallelism.default: 1\n");
        Path output = folder.resolve("output");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Duser.home=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        "org.apache.flink.table.client.SqlClient",
                        "gateway",
                        "--endpoint",
                        "http://127.0.0.1:" + weir.restPort(),
                        "-f",
                        script.toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        command.environment().put("FLINK_CONF_DIR", folder.toString());
        command.environment()
                .put("FLINK_REST_CLIENT_HEADERS", "Authorization:" + RestCalls.header("rest_mai", PASSWORD));
        Process client = command.start();
        try {
            await().atMost(PATIENCE)
                    .until(() -> !client.isAlive() || Files.readString(output).contains("live 2"));
            assertThat(Files.readString(output)).contains("kept 2", "live 2");
            assertThat(client.isAlive()).as("still streaming").isTrue();
        } finally {
            client.destroy();
            client.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }
    }

    @Test
    void discardingClearsFlinksSideToo() throws Exception {
        String zoneAndView = "SELECT CAST(TO_TIMESTAMP_LTZ(0, 3) AS STRING), `n` FROM plain";
        try (RestCalls mai = session("rest_mai")) {
            mai.run("CREATE TABLE plain AS SELECT 1 AS n");
            for (Map.Entry<String, String> left : Map.of(
                            "DISCARD ALL", "00:00:00.000\",1]",
                            "RESET ALL", "00:00:00.000\",2]",
                            "DISCARD TEMP", "09:00:00.000\",1]")
                    .entrySet()) {
                mai.run("SET 'table.local-time-zone' = 'Asia/Tokyo'");
                mai.run("CREATE TEMPORARY VIEW IF NOT EXISTS plain AS SELECT 2 AS `n`");
                mai.run(left.getKey());
                assertThat(mai.run(zoneAndView)).as(left.getKey()).containsExactly("[\"1970-01-01 " + left.getValue());
                assertThat(mai.run("SELECT current_setting('TimeZone')")).containsExactly("[\"UTC\"]");
            }
        }
    }

    @Test
    void aTemporaryTableInPostgresHidesFlinksView() throws Exception {
        try (RestCalls mai = session("rest_mai")) {
            mai.run("CREATE VIEW shadowed AS SELECT 1 AS `n`");
            mai.run("CREATE TEMP TABLE shadowed AS SELECT 2 AS n");
            assertThat(mai.run("SELECT n FROM shadowed")).containsExactly("[2]");
            mai.run("DROP TABLE shadowed");
            assertThat(mai.run("SELECT n FROM shadowed")).containsExactly("[1]");
        }
    }

    @Test
    void everyRouteNeedsItsSessionsCredentials() throws Exception {
        RestCalls nobody = new RestCalls(weir.restPort(), null, null);
        RestCalls guesser = new RestCalls(weir.restPort(), "rest_mai", "wrong");
        RestCalls other = new RestCalls(weir.restPort(), "rest_other", PASSWORD);
        try (RestCalls mai = session("rest_mai")) {
            String operation = mai.submit("SELECT 1", Map.of());
            for (String route : List.of(
                    "GET " + mai.session(),
                    "DELETE " + mai.session(),
                    "POST " + mai.session() + "/heartbeat",
                    "POST " + mai.session() + "/statements",
                    "POST " + mai.session() + "/configure-session",
                    "GET " + mai.session() + "/complete-statement",
                    "GET " + operation + "/status",
                    "GET " + operation + "/result/0",
                    "GET " + operation.replace("/v3/", "/v1/") + "/result/0",
                    "POST " + operation + "/cancel",
                    "DELETE " + operation + "/close")) {
                assertThat(List.of(status(nobody, route), status(guesser, route), status(other, route)))
                        .as(route)
                        .containsExactly(401, 401, 404);
            }
            assertThat(mai.fetch(operation, 1)).containsExactly("[1]");
        }
        for (String route : List.of("POST /v3/sessions", "GET /v3/info")) {
            assertThat(List.of(status(nobody, route), status(guesser, route)))
                    .as(route)
                    .containsExactly(401, 401);
        }
        assertThat(status(other, "GET /v3/info")).isEqualTo(200);
        assertThat(status(nobody, "GET /v3/sessions/" + UUID.randomUUID())).isEqualTo(404);
    }

    @Test
    void routesThatStartJobsPastWeirDoNotExist() {
        try (RestCalls mai = session("rest_mai")) {
            for (String route : List.of(
                    "POST " + mai.session().replace("/v3/", "/v4/") + "/scripts",
                    "POST " + mai.session() + "/materialized-tables/t/refresh",
                    "POST /v3/workflow/embedded-scheduler/create")) {
                assertThat(status(mai, route)).as(route).isEqualTo(404);
            }
        }
    }

    @Test
    void settingsCannotBeSmuggledIn() throws Exception {
        Map<String, String> properties =
                Map.of("pipeline.jars", "none.jar", "password", PASSWORD, "table.local-time-zone", "Asia/Tokyo");
        try (RestCalls mai = new RestCalls(weir.restPort(), "rest_mai", PASSWORD).open(properties)) {
            assertThat(mai.send("GET", mai.session(), null).body().get("properties"))
                    .hasToString("{\"table.local-time-zone\":\"Asia/Tokyo\"}");
            assertThatThrownBy(() -> mai.fetch(mai.submit("SHOW TABLES", Map.of("pipeline.jars", "none.jar")), 1))
                    .hasMessageContaining("only members of weir_admin may set 'pipeline.jars'");
        }
    }

    @Test
    void postgresStatementsRunOnTheUsersOwnConnection() throws Exception {
        try (RestCalls mai = session("rest_mai")) {
            assertThat(mai.run("""
                            SELECT current_user, 1.50, 'NaN'::numeric, 'infinity'::date, date '2026-03-02', true, NULL::int,
                                timestamptz '2026-03-02 08:00:00.123456+07', '\\x01'::bytea, ARRAY[1, 2], 1, 1"""))
                    .containsExactly("[\"rest_mai\",1.5,\"NaN\",\"infinity\",\"2026-03-02\",true,null,"
                            + "\"2026-03-02T01:00:00.123456Z\",\"AQ==\",\"{1,2}\",1,1]");
            mai.run("CREATE TEMP TABLE notes (n int)");
            mai.run("BEGIN");
            mai.run("INSERT INTO notes SELECT generate_series(1, 12000)");
            assertThat(mai.run("SELECT n FROM notes")).hasSize(12_000);
            assertThatThrownBy(() -> mai.run("SHOW TABLES")).hasMessageContaining("SQLSTATE 25001");
            mai.run("ROLLBACK");
            assertThat(mai.run("SELECT count(*) FROM notes")).containsExactly("[0]");
            mai.run("VACUUM notes");
            mai.run("SET search_path = public");
            assertThat(mai.run("SHOW CURRENT DATABASE")).containsExactly("[\"public\"]");
            mai.run("USE rest_mai");
            assertThat(mai.run("SELECT count(*) FROM clicks")).containsExactly("[3]");
        }
    }

    @Test
    void cancellingEndsAPostgresQuery() throws Exception {
        String sleepers =
                "SELECT count(*) AS n FROM pg_stat_activity WHERE usename = 'rest_other' AND state = 'active'";
        try (RestCalls other = session("rest_other")) {
            String operation = other.submit("SELECT pg_sleep(600)", Map.of());
            await().atMost(PATIENCE).until(() -> weir.run(sleepers).strip().endsWith("1"));
            other.send("POST", operation + "/cancel", null);
            assertThat(other.run("SELECT 2")).containsExactly("[2]");
        }
    }

    private static int status(RestCalls caller, String route) {
        String[] parts = route.split(" ");
        return caller.send(parts[0], parts[1], parts[0].equals("POST") ? Map.of() : null)
                .status();
    }

    private static RestCalls session(String role) {
        return new RestCalls(weir.restPort(), role, PASSWORD).open(Map.of());
    }

    private static String driverUrl() {
        return "jdbc:flink://127.0.0.1:" + weir.restPort();
    }
}
