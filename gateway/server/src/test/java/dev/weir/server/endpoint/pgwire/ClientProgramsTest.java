package dev.weir.server.endpoint.pgwire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.Program;
import dev.weir.server.testing.Program.Result;
import dev.weir.server.testing.TestWeir;
import dev.weir.server.testing.Waits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real psql and node-postgres. */
class ClientProgramsTest {
    private static final Path MODULE = Path.of(System.getProperty("weir.checkout"), "gateway/server");

    private final TestWeir weir = TestWeir.shared();

    @TempDir
    Path dir;

    @AfterEach
    void tidy() {
        weir.dropEverything();
    }

    @Test
    void psqlRunsAFileThatCopiesAndDescribes() throws IOException {
        Files.writeString(
                dir.resolve("in.csv"), "a,2026-03-02 08:01:00\na,2026-03-02 08:01:30\nb,2026-03-02 08:06:00\n");
        Files.writeString(dir.resolve("script.sql"), """
                CREATE TABLE taps (k STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                \\copy taps FROM 'in.csv' CSV
                CREATE MATERIALIZED TABLE per_minute AS SELECT window_start, k, COUNT(*) AS n
                FROM TABLE(TUMBLE(TABLE taps, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end, k;
                CALL weir.flush('per_minute');
                SELECT * FROM per_minute;
                \\d per_minute
                \\copy (SELECT MAX(`k`) FROM taps) TO 'out.csv' CSV
                """);
        Result result = Program.run(psql("-A", "-v", "ON_ERROR_STOP=1", "-f", "script.sql"));

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out())
                .containsSubsequence(
                        "CREATE TABLE\n", "COPY 3\n", "CREATE MATERIALIZED TABLE\n", "2026-03-02 08:01:00|a|2\n(1 row)")
                .containsSubsequence("window_start|timestamp(3) without time zone", "n|bigint", "COPY 1\n");
        assertThat(dir.resolve("out.csv")).hasContent("b\n");
    }

    @Test
    void psqlPointsAtTheMistakeAmongSeveralStatements() {
        Result flink = Program.run(psql("-c", "SELECT '😀';\nSELECT `a` FRUM t"));
        assertThat(flink.err()).contains("LINE 2: SELECT `a` FRUM t\n" + " ".repeat(24) + "^");

        Result postgres = Program.run(psql("-c", "SET 'pipeline.name' = '😀';\nSELECT nope"));
        assertThat(postgres.err()).contains("LINE 2: SELECT nope\n" + " ".repeat(15) + "^");
    }

    @Test
    void psqlCopiesInBetweenFlinkStatements() {
        Result result = Program.start(
                        psql(
                                "-At",
                                "-c",
                                "CREATE TABLE s (n INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts); COPY s FROM STDIN CSV; SELECT `n` FROM s"),
                        "7,2026-03-02\n")
                .finish();
        assertThat(result.out()).as(result.err()).endsWith("COPY 1\n7\n");
    }

    @Test
    void psqlCancelsOnCtrlC() {
        Program psql = Program.start(psql("-c", "SELECT pg_sleep(600)"), "");
        Waits.untilRunning(weir, "pg_sleep(600)", true);
        psql.signal("INT");
        assertThat(psql.finish().err()).contains("canceling statement due to user request");
    }

    @Test
    void psqlKeepsItsOwnEncoding() {
        ProcessBuilder latin = psql("-At", "-f", "-");
        latin.environment().put("PGCLIENTENCODING", "LATIN1");
        // The two bytes that are one letter in UTF-8 are two letters in Latin-1.
        assertThat(Program.start(latin, "SELECT 'é' AS `a`, CHAR_LENGTH('é')")
                        .finish()
                        .out())
                .isEqualTo("é|2\n");
    }

    @Test
    void nodePostgresPreparesAndBinds() throws IOException {
        Path project = MODULE.resolve("target/node");
        FileUtils.copyDirectory(MODULE.resolve("src/test/resources/node").toFile(), project.toFile());
        Result install = Program.run(
                new ProcessBuilder("npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefer-offline")
                        .directory(project.toFile()));
        assertThat(install.status()).as(install.err()).isZero();

        Result result =
                Program.run(client(List.of("node", project.resolve("client.js").toString())));
        assertThat(result.out()).as(result.err()).isEqualTo("""
                [{"k":"it's","total":"7"}]
                [{"k":"b","total":"1"}]
                ["42703","8"]
                ["SET","SELECT"]
                """);
    }

    private ProcessBuilder psql(String... arguments) {
        List<String> command = new ArrayList<>(List.of("psql", "-X"));
        command.addAll(List.of(arguments));
        return client(command);
    }

    private ProcessBuilder client(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(dir.toFile());
        builder.environment()
                .putAll(Map.of(
                        "PGHOST", "127.0.0.1",
                        "PGPORT", Integer.toString(weir.port()),
                        "PGUSER", "weir",
                        "PGDATABASE", "weir",
                        "PGPASSWORD", weir.address().password(),
                        "LC_ALL", "C.UTF-8",
                        "TZ", "UTC"));
        return builder;
    }
}
