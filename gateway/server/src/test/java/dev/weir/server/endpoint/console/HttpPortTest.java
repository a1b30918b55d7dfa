package dev.weir.server.endpoint.console;

import static dev.weir.server.endpoint.console.ConsoleClient.json;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weir.server.metrics.Readiness;
import dev.weir.server.testing.Program;
import dev.weir.server.testing.TestWeir;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the HTTP port answers, and to whom. */
class HttpPortTest {
    private static final Path CHECKOUT = Path.of(System.getProperty("weir.checkout"));
    private static final String ODD_NAME = "o'dd; \"na`me?%s";

    private static TestWeir weir;
    private static ConsoleClient nobody;
    private static ConsoleClient admin;

    @BeforeAll
    static void start() throws Exception {
        weir = TestWeir.shared();
        nobody = ConsoleClient.anonymous(weir.httpPort());
        admin = nobody.signIn(weir.address().user(), weir.address().password());
        weir.run("""
                CREATE ROLE stranger LOGIN PASSWORD 'p:ä';
                CREATE ROLE viewer LOGIN PASSWORD 'p';
                CREATE ROLE monitor LOGIN PASSWORD 'p' IN ROLE pg_monitor;
                CREATE TABLE taps (card INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND);
                CREATE MATERIALIZED TABLE taps_1m AS
                SELECT window_start, card, COUNT(*) AS `n?%s"` FROM TABLE(TUMBLE(TABLE taps, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                GROUP BY window_start, window_end, card;
                GRANT SELECT ON taps_1m TO viewer;
                INSERT INTO taps SELECT card, '2026-03-02 08:00:01' FROM generate_series(1, 8) card, generate_series(1, card);
                INSERT INTO taps VALUES (1, '2026-03-02 08:02:05'), (9, '2026-03-02 08:00:02'), (9, NULL);
                CALL weir.flush('taps_1m');
                """);
    }

    @AfterAll
    static void stop() {
        weir.dropEverything();
    }

    @Test
    void healthChecksNeedNoCredentialsAndAllElseDoes() throws Exception {
        assertThat(nobody.get("/health").body()).isEqualTo("up\n");
        assertThat(nobody.get("/ready").body()).isEqualTo("ready\n");
        for (String path : List.of("catalog", "tables", "table", "chart", "results", "late-rows", "rejected-rows")) {
            assertThat(nobody.get("/api/" + path + "?name=taps_1m").statusCode())
                    .as(path)
                    .isEqualTo(401);
        }
        for (String path : List.of("run", "cancel", "action")) {
            assertThat(nobody.post("/api/" + path, Map.of("sql", "SELECT 1")).statusCode())
                    .as(path)
                    .isEqualTo(401);
        }
        assertThat(nobody.get("/metrics").headers().firstValue("WWW-Authenticate"))
                .get()
                .asString()
                .startsWith("Basic");
        assertThat(nobody.basic("monitor", "wrong").get("/metrics").statusCode())
                .isEqualTo(401);
        assertThat(nobody.basic(weir.address().user(), "").get("/metrics").statusCode())
                .isEqualTo(401);
        assertThat(nobody.basic("", "").get("/metrics").statusCode()).isEqualTo(401);
    }

    @Test
    void aRoleSeesAndDoesOnlyWhatItWasGranted() throws Exception {
        ConsoleClient stranger = nobody.signIn("stranger", "p:ä");
        assertThat(stranger.read("/api/tables")).isEmpty();
        assertThat(stranger.read("/api/catalog").findValuesAsText("schema")).containsOnly("weir");
        assertThat(stranger.get("/api/table?name=taps_1m").statusCode()).isEqualTo(404);
        assertThat(stranger.get("/api/results?name=taps_1m").statusCode()).isEqualTo(404);
        assertThat(stranger.run("TABLE taps_1m").at("/failure/problem/sqlState").asText())
                .isEqualTo("42501");

        ConsoleClient viewer = nobody.signIn("viewer", "p");
        assertThat(viewer.read("/api/results?name=taps_1m").at("/rows")).hasSize(8);
        assertThat(viewer.read("/api/table?name=taps_1m").at("/late_times")).isEmpty();
        for (String rows : List.of("/api/late-rows?name=taps_1m", "/api/rejected-rows?name=taps_1m")) {
            assertThat(viewer.read(rows).at("/rows")).isEmpty();
            assertThat(admin.read(rows).at("/rows")).hasSize(1);
        }
        JsonNode refusal = json(viewer.post("/api/action", Map.of("name", "taps_1m", "action", "SUSPEND")));
        assertThat(refusal.at("/failure/problem/sqlState").asText()).isEqualTo("42501");
    }

    @Test
    void metricsShowTheJobsThatTheRoleMaySee() throws Exception {
        assertThat(nobody.basic("stranger", "p:ä").get("/metrics"))
                .returns(200, HttpResponse::statusCode)
                .returns("", HttpResponse::body);
        for (String role : List.of("viewer", "monitor")) {
            assertThat(nobody.basic(role, "p").get("/metrics").body().lines())
                    .contains(
                            "weir_job_running{name=\"taps_1m\"} 1.0",
                            "weir_rows_in_total{name=\"taps_1m\"} 39.0",
                            "weir_rows_too_late_total{name=\"taps_1m\"} 1.0",
                            "weir_rows_rejected_total{name=\"taps_1m\"} 1.0",
                            "weir_watermark_timestamp_seconds{name=\"taps_1m\"} 1.77243852E9");
        }
    }

    @Test
    void promtoolAcceptsTheMetricsAndTheAlertsUseOnlyThose() throws Exception {
        String metrics = nobody.basic("monitor", "p").get("/metrics").body();
        Program.Result lint = Program.start(new ProcessBuilder("promtool", "check", "metrics"), metrics)
                .finish();
        assertThat(lint.status()).as(lint.err()).isZero();

        Path folder = CHECKOUT.resolve("config/prometheus");
        Program.Result rules = Program.run(
                new ProcessBuilder("promtool", "test", "rules", "alerts-test.yml").directory(folder.toFile()));
        assertThat(rules.status()).as(rules.out() + rules.err()).isZero();

        assertThat(metricNames(metrics)).containsAll(metricNames(Files.readString(folder.resolve("alerts.yml"))));
        assertThat(metricNames(Files.readString(CHECKOUT.resolve("docs/operations.md"))))
                .containsAll(metricNames(metrics));
    }

    private static List<String> metricNames(String text) {
        return Pattern.compile("weir_[a-z_]+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    @Test
    void aChartHasTheHighestKeysAtTheirWindowsEnds() throws Exception {
        JsonNode chart = admin.read("/api/chart?name=taps_1m&reach=10");
        assertThat(chart.at("/measure").asText()).isEqualTo("n?%s\"");
        assertThat(chart.at("/data/keys").asInt()).isEqualTo(8);
        assertThat(chart.at("/data/points"))
                .map(point -> point.get(1).asInt())
                .containsExactlyInAnyOrder(3, 4, 5, 6, 7, 8);

        assertThat(admin.read("/api/chart?name=taps_1m&measure=&reach=10").at("/data/points"))
                .hasToString("[[\"2026-03-02T08:01:00\",\"\",8]]");
    }

    @Test
    void aJobInAnotherZoneIsChartedByItsClockAndMeasuredInInstants() throws Exception {
        weir.run("""
                SET 'table.local-time-zone' = 'GMT+07:00';
                CREATE TABLE visits (who STRING, ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts);
                CREATE MATERIALIZED TABLE stays AS
                SELECT window_start, window_end, who, COUNT(*) AS n
                FROM TABLE(SESSION(TABLE visits PARTITION BY who, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                GROUP BY window_start, window_end, who;
                INSERT INTO visits VALUES ('a', '2026-03-02 01:00Z'), ('b', '2026-03-02 02:00Z'),
                  ('a', '2026-03-02 07:00Z'), ('a', '2026-03-02 08:02Z');
                CALL weir.flush('stays');
                """);
        assertThat(admin.read("/api/chart?name=stays&reach=2").at("/data/points"))
                .hasToString("[[\"2026-03-02T09:01:00\",\"b\",1],[\"2026-03-02T14:01:00\",\"a\",1]]");
        assertThat(nobody.basic("monitor", "p").get("/metrics").body().lines())
                .contains("weir_watermark_timestamp_seconds{name=\"stays\"} 1.77243852E9");
    }

    @Test
    void oddNamesStayNames(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("rows.csv"), "1,2026-03-02 08:00:00Z\n");
        weir.run("""
                CREATE TABLE file_rows (n INT, ts TIMESTAMP_LTZ(3))
                WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '%s');
                CREATE MATERIALIZED TABLE `%s` AS SELECT * FROM file_rows;
                """.formatted(folder, ODD_NAME.replace("`", "``")));
        Files.writeString(folder.resolve("rows.csv"), "2,2026-03-02 09:00:00Z\n");

        assertThat(json(admin.post("/api/action", Map.of("name", ODD_NAME, "action", "REFRESH")))
                        .at("/failure"))
                .hasToString("null");
        assertThat(admin.read("/api/chart?measure=n&reach=1&name=" + URLEncoder.encode(ODD_NAME, UTF_8))
                        .at("/data/points"))
                .hasToString("[[\"2026-03-02T09:00:00\",\"\",2]]");
        assertThat(nobody.basic("monitor", "p").get("/metrics").body()).contains("{name=\"o'dd; \\\"na`me?%s\"}");
        weir.run("DROP MATERIALIZED TABLE `" + ODD_NAME.replace("`", "``") + "`");
    }

    @Test
    void otherSitesAreRefusedEvenWithAToken() throws Exception {
        Map<String, String> script = Map.of("sql", "SELECT 1");
        assertThat(admin.post("/api/run", script, "Origin", "http://127.0.0.1:" + weir.httpPort())
                        .statusCode())
                .isEqualTo(200);
        assertThat(admin.post("/api/run", script, "Origin", "http://127.0.0.1:1")
                        .statusCode())
                .isEqualTo(403);
        assertThat(admin.post("/api/run", script, "Origin", "null").statusCode())
                .isEqualTo(403);
        assertThat(admin.post("/api/run", script, "Sec-Fetch-Site", "same-site").statusCode())
                .isEqualTo(403);

        HttpResponse<String> linkedTo = nobody.get("/", "Sec-Fetch-Site", "cross-site");
        assertThat(linkedTo.statusCode()).isEqualTo(200);
        assertThat(linkedTo.headers().firstValue("Content-Security-Policy"))
                .get()
                .asString()
                .contains("frame-ancestors 'none'");

        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), weir.httpPort())) {
            socket.getOutputStream()
                    .write("GET / HTTP/1.1\r\nHost: localhost.example\r\nConnection: close\r\n\r\n".getBytes(US_ASCII));
            assertThat(new String(socket.getInputStream().readAllBytes(), US_ASCII))
                    .startsWith("HTTP/1.1 403");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "[]", "{}", "{\"sql\":null}", "{\"sql\":[]}", "{\"sql\":\"SELECT"})
    void aMalformedBodyIsRefused(String body) throws Exception {
        assertThat(admin.send("POST", "/api/run", body).statusCode()).isEqualTo(400);
    }

    @Test
    void requestsAndResultsAreBounded() throws Exception {
        assertThat(admin.post("/api/run", Map.of("sql", " ".repeat(3 * Request.MAX_BODY_BYTES)))
                        .statusCode())
                .isEqualTo(413);

        JsonNode endless = admin.run("SELECT generate_series(1, 1e12)").at("/results/0/grid");
        assertThat(endless.at("/rows")).hasSize(ScriptRun.MAX_ROWS);
        assertThat(endless.at("/truncated").asBoolean()).isTrue();

        JsonNode wide = admin.run("SELECT repeat('x', 1000000) FROM generate_series(1, 100)");
        assertThat(wide.at("/failure/problem/message").asText()).isEqualTo("The result is larger than 64 MB.");
        assertThat(admin.run("SELECT 'a;b'").at("/results/0/grid/rows")).hasToString("[[\"a;b\"]]");
    }

    @Test
    void theEditorsTransactionLastsAndHoldsUpNoReport() throws Exception {
        ConsoleClient viewer = nobody.signIn("viewer", "p");
        assertThat(viewer.run("BEGIN; SELECT 1 / 0").at("/inTransaction").asBoolean())
                .isTrue();
        assertThat(viewer.read("/api/tables")).hasSize(1);
        assertThat(viewer.run("ROLLBACK").at("/inTransaction").asBoolean(true)).isFalse();
    }

    @Test
    void signingOutEndsTheSessionAndARoleKeepsOnlyItsNewest() throws Exception {
        ConsoleClient first = nobody.signIn("monitor", "p");
        List<ConsoleClient> later = new ArrayList<>();
        for (int i = 0; i < ConsoleSessions.MAX_PER_ROLE; i++) {
            later.add(nobody.signIn("monitor", "p"));
        }
        assertThat(first.get("/api/tables").statusCode()).isEqualTo(401);
        for (ConsoleClient session : later) {
            assertThat(session.get("/api/tables").statusCode()).isEqualTo(200);
            session.send("DELETE", "/api/session", "");
            assertThat(session.get("/api/tables").statusCode()).isEqualTo(401);
        }
    }

    @Test
    void aTakenPortIsReportedPlainly() {
        assertThatThrownBy(() -> new Console(
                        "127.0.0.1",
                        weir.httpPort(),
                        weir.address().url(),
                        new Readiness(weir.database().address())))
                .hasMessage("The console cannot listen on 127.0.0.1:" + weir.httpPort() + ".");
    }
}
