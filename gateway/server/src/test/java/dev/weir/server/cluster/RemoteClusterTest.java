package dev.weir.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.endpoint.rest.RestCalls;
import dev.weir.server.startup.ServerSettings;
import dev.weir.server.testing.Folders;
import dev.weir.server.testing.TestKafka;
import dev.weir.server.testing.TestPostgres;
import dev.weir.server.testing.TestWeir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

class RemoteClusterTest {
    private static final String CREATE = """
            CREATE TABLE txns (account BIGINT, amount DECIMAL(12, 2), ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND);
            CREATE MATERIALIZED TABLE totals WITH ('allowed-lateness' = '10 s') AS
            SELECT window_start, account, COUNT(*) AS n, SUM(amount) AS total
            FROM TABLE(HOP(TABLE txns, DESCRIPTOR(ts), INTERVAL '20' SECOND, INTERVAL '60' SECOND))
            GROUP BY window_start, window_end, account""";
    private static final String FLUSH = "CALL weir.flush('totals');";
    private static final String ANSWER = FLUSH + """
            SELECT * FROM totals ORDER BY window_start, account;
            SELECT event_time, watermark, data FROM weir.late_rows WHERE name = 'totals' ORDER BY event_time, data::text;
            SELECT rows_in, rows_corrected, rows_too_late FROM weir.status WHERE name = 'totals'""";

    @Test
    void givesTheEmbeddedAnswerThroughALostWorkerAndANewParallelism(
            @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) throws Exception {
        try (StandaloneFlink flink = new StandaloneFlink(directory)) {
            flink.addTaskManager();
            flink.addTaskManager();
            TestWeir embedded = TestWeir.shared();
            String expected;
            try {
                embedded.run(CREATE);
                expected = embedded.run(insert(0) + insert(1) + insert(2) + ANSWER);
            } finally {
                embedded.dropEverything();
            }

            ServerSettings settings = new ServerSettings(
                    ServerSettings.LOOPBACK,
                    0,
                    OptionalInt.of(0),
                    OptionalInt.empty(),
                    null,
                    TestPostgres.newEmptyDatabase(),
                    flink.restAddress(),
                    Map.of());
            try (TestWeir remote = TestWeir.start(Files.createDirectory(directory.resolve("home")), settings)) {
                remote.run("SET 'parallelism.default' = '4';" + CREATE);
                remote.run(insert(0) + FLUSH + insert(1));
                flink.killBusyTaskManager();
                remote.run(FLUSH + "ALTER MATERIALIZED TABLE totals SUSPEND; SET 'parallelism.default' = '2';"
                        + "ALTER MATERIALIZED TABLE totals RESUME;" + insert(2));

                assertThat(remote.run(ANSWER)).isEqualTo(expected).hasSizeGreaterThan(50_000);
                assertJobsShareTheirWatches(remote);
                assertWorkersWriteEachTarget(remote, directory.resolve("out"));
                try (RestCalls client = new RestCalls(
                                remote.restPort(),
                                remote.address().user(),
                                remote.address().password())
                        .open(Map.of())) {
                    assertThat(client.fetch(client.submit("SELECT 7 FROM txns", Map.of()), 9000))
                            .hasSize(9000)
                            .containsOnly("[7]");
                }
            }
        }
    }

    /** One worker is left, and each job there has a class loader of its own. */
    private static void assertJobsShareTheirWatches(TestWeir remote) {
        remote.run("""
                CREATE TABLE names (account bigint PRIMARY KEY, name text);
                INSERT INTO names VALUES (0, 'first');
                CREATE MATERIALIZED TABLE named AS
                SELECT name, COUNT(*) AS n FROM txns JOIN names USING (account) GROUP BY name;
                CALL weir.flush('named')""");
        assertThat(remote.run("TABLE named"))
                .isEqualTo(remote.run("SELECT 'first' AS name, count(*) AS n FROM txns WHERE account = 0"));
        assertThat(remote.run("""
                SELECT count(*) FILTER (WHERE query ^@ 'SELECT job_id, request') AS flushes,
                    count(*) FILTER (WHERE query ~ '^SELECT (pg_current_snapshot..::text$|relation::oid, pg_seq)') AS commits
                FROM pg_stat_activity WHERE datname = current_database()""")).containsPattern("\n1\\D+1\n");
        remote.run("DROP MATERIALIZED TABLE named");
    }

    /** They have only the jars that Weir ships. */
    private static void assertWorkersWriteEachTarget(TestWeir remote, Path folder) {
        TestKafka kafka = TestKafka.shared();
        String topic = kafka.topic(1);
        remote.run("CREATE TABLE stored (n int)");
        for (String options : List.of(
                remote.jdbcOptions() + ", 'table-name' = 'public.stored'",
                kafka.options(topic) + ", 'format' = 'json'",
                "'connector' = 'filesystem', 'format' = 'csv', 'path' = '" + folder + "'")) {
            remote.run("CREATE TEMPORARY TABLE t (n INT) WITH (" + options
                    + "); INSERT INTO t SELECT 7 FROM txns LIMIT 1; CALL weir.flush('t'); STOP JOB 't'");
        }
        assertThat(remote.run("TABLE stored")).isEqualTo("n\n7\n");
        assertThat(kafka.read(topic, 1)).containsExactly("{\"n\":7}");
        assertThat(Folders.lines(folder)).containsExactly("7");
    }

    /** Ten rows a second, of which some correct a window and some are too late. */
    private static String insert(int part) {
        return """
                INSERT INTO txns SELECT i * 7919 %% 97, i %% 1000 / 100.0,
                  timestamp '2026-03-02' + (i - CASE i %% 20 WHEN 0 THEN i * 31 %% 400 ELSE 0 END) * interval '0.1 s'
                FROM generate_series(%d, %d) i;""".formatted(part * 3000, part * 3000 + 2999);
    }
}
