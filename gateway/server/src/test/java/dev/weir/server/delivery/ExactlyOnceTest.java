package dev.weir.server.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.testing.Folders;
import dev.weir.server.testing.Program;
import dev.weir.server.testing.TestKafka;
import dev.weir.server.testing.TestPostgres;
import dev.weir.server.testing.TestWeir;
import dev.weir.server.testing.WeirClient;
import dev.weir.server.testing.WeirProcess;
import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.admin.TransactionState;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that append to a topic, a table with no key and a folder, while their Weir is killed or put back. */
class ExactlyOnceTest {
    private static final List<String> JOBS = List.of("to_topic", "to_table", "to_folder");

    private final TestKafka kafka = TestKafka.shared();
    private final String topic = kafka.topic(2);
    private final PostgresAddress database = TestPostgres.newEmptyDatabase();

    @TempDir
    Path folder;

    @Test
    void noKillRepeatsOrLosesARow() throws Exception {
        Path home = folder.resolve("home");
        try (WeirProcess first = WeirProcess.start(home)) {
            start(first);
            add(first, 1, 10);
            flush(first);

            // The targets have committed, and Weir's own commit waits for this table.
            try (Connection obstacle = first.connect()) {
                Sql.execute(obstacle, "BEGIN; LOCK weir.job_partitions IN SHARE MODE");
                add(first, 11, 20);
                await(() -> inTopic().contains(20L)
                        && inTable().contains(20L)
                        && inFolder().contains(20L));
                first.kill();
            }

            try (WeirProcess second = WeirProcess.start(home);
                    Connection obstacle = database.connect()) {
                flush(second);
                // The table has rows that are not committed, and the topic an open transaction.
                Sql.execute(obstacle, "BEGIN; LOCK public.weir_commits_weir IN SHARE MODE");
                add(second, 21, 60_000);
                await(() -> TestKafka.await(kafka.admin().listTransactions().all()).stream()
                        .anyMatch(transaction -> transaction.state() == TransactionState.ONGOING));
                second.kill();
                Sql.execute(obstacle, "ROLLBACK");

                try (WeirProcess third = WeirProcess.start(home)) {
                    flush(third);
                    assertEachOnce(60_000);
                    assertThat(third.run("""
                            SELECT DISTINCT rows_in, rows_written, rows_rejected FROM weir.status;
                            SELECT name, raw::jsonb ->> 'id' AS id, reason ~ 'check constraint|null keys' AS why FROM weir.rejected_rows ORDER BY 1""")).isEqualToIgnoringWhitespace("""
                                    rows_in,rows_written,rows_rejected 60000,59999,1
                                    name,id,why to_folder,13,t to_table,13,t to_topic,13,t""");
                }
            }
        }
    }

    @Test
    void aJobFromABackupFailsRatherThanAppendAgain() throws Exception {
        Path home = folder.resolve("home");
        Path backup = folder.resolve("backup");
        try (TestWeir weir = TestWeir.start(home, Map.of())) {
            start(weir);
            add(weir, 1, 10);
            flush(weir);
        }
        assertThat(Program.run(new ProcessBuilder("cp", "-a", home.toString(), backup.toString()))
                        .status())
                .isZero();
        try (TestWeir weir = TestWeir.start(home, Map.of())) {
            for (int id = 11; id <= 14; id++) {
                add(weir, id, id);
                flush(weir);
            }
        }

        try (TestWeir weir = TestWeir.start(backup, Map.of())) {
            add(weir, 15, 15);
            for (String job : JOBS) {
                assertThatThrownBy(() -> weir.run("CALL weir.flush('" + job + "')"))
                        .hasMessageContaining("going on would repeat them");
            }
            assertEachOnce(14);

            String id = weir.run("SELECT delivery_id FROM weir.jobs WHERE name = 'to_topic'")
                    .lines()
                    .toList()
                    .get(1);
            assertThat(weir.run("SELECT error FROM weir.status WHERE name = 'to_topic'"))
                    .contains("delete Kafka's consumer group weir-" + id);
            TestKafka.await(
                    kafka.admin().deleteConsumerGroups(List.of("weir-" + id)).all());
            inDatabase("DELETE FROM public.weir_commits_weir");
            for (File hidden : folder.resolve("out").toFile().listFiles(File::isHidden)) {
                FileUtils.deleteDirectory(hidden);
            }
            JOBS.forEach(job -> weir.run("ALTER MATERIALIZED TABLE " + job + " RESUME"));
            flush(weir);
            assertEachOnce(15);
        }
    }

    /** Each target refuses the row 13 only as it is delivered. */
    private void start(WeirClient weir) throws SQLException {
        inDatabase("CREATE TABLE public.stored (id bigint CHECK (id <> 13), m jsonb)");
        String columns = "(id BIGINT, m MAP<STRING, INT>)";
        weir.run("""
                CREATE TABLE s (id BIGINT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                CREATE TABLE to_topic %1$s WITH (%2$s, 'format' = 'json');
                CREATE TABLE to_table %1$s WITH ('connector' = 'jdbc', 'url' = '%3$s', 'username' = '%4$s', 'password' = '%5$s', 'table-name' = 'public.stored');
                CREATE TABLE to_folder %1$s WITH ('connector' = 'filesystem', 'path' = '%6$s', 'format' = 'json', 'sink.rolling-policy.rollover-interval' = '1 s')
                """.formatted(
                        columns,
                        kafka.options(topic),
                        database.url(),
                        database.user(),
                        database.password(),
                        folder.resolve("out")));
        JOBS.forEach(job ->
                weir.run("INSERT INTO " + job + " SELECT id, MAP[IF(id = 13, CAST(NULL AS STRING), 'k'), 1] FROM s"));
    }

    private static void add(WeirClient weir, int first, int last) {
        weir.run("INSERT INTO s SELECT id, '2026-03-02' FROM generate_series(" + first + ", " + last + ") id");
    }

    private static void flush(WeirClient weir) {
        JOBS.forEach(job -> weir.run("CALL weir.flush('" + job + "')"));
    }

    private static void await(Callable<Boolean> condition) {
        Awaitility.await()
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(10))
                .atMost(Duration.ofMinutes(2))
                .until(condition);
    }

    private void assertEachOnce(long last) throws SQLException {
        List<Long> expected =
                LongStream.rangeClosed(1, last).filter(id -> id != 13).boxed().toList();
        Map.of("topic", inTopic(), "table", inTable(), "folder", inFolder()).forEach((target, ids) -> {
            assertThat(ids.size()).as(target).isEqualTo(expected.size());
            assertThat(ids.equals(expected))
                    .as("the " + target + " has each row")
                    .isTrue();
        });
    }

    private List<Long> inTopic() {
        return ids(kafka.committed(topic).stream().map(message -> message.value()));
    }

    private List<Long> inFolder() {
        return ids(Folders.lines(folder.resolve("out")).stream());
    }

    private static List<Long> ids(Stream<String> json) {
        return json.map(row -> Long.valueOf(row.substring("{\"id\":".length(), row.indexOf(','))))
                .sorted()
                .toList();
    }

    private List<Long> inTable() throws SQLException {
        try (Connection connection = database.connect()) {
            return Sql.list(connection, "SELECT id FROM public.stored ORDER BY id", row -> row.getLong(1));
        }
    }

    private void inDatabase(String sql) throws SQLException {
        try (Connection connection = database.connect()) {
            Sql.execute(connection, sql);
        }
    }
}
