package dev.weir.server.trust;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.server.home.Home;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.testing.TestKafka;
import dev.weir.server.testing.TestWeir;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a home that an earlier build saved with its jobs mid-window. It is kept as a dump and its checkpoints, so that
 * it suits any PostgreSQL. {@code -Dsaved-home.write} saves it anew first, which must not be done once it is released.
 */
class SavedHomeTest {
    private static final Path SAVED =
            Path.of(System.getProperty("weir.checkout"), "gateway/server/src/test/resources/saved-homes/1");
    private static final String CHECKPOINTS = "flink/checkpoints";
    private static final String TOPIC = "saved_home";
    /** Stands in the saved files for the id that each broker gives the topic, and is as long. */
    private static final String TOPIC_ID = "${the-id-of-the-topic}";

    private static final int BATCHES_BEFORE = 5;
    private static final int BATCHES = 10;

    /** Runs on one of Flink's own operators. */
    private static final String RUNNING_SUMS = """
            CREATE MATERIALIZED TABLE %s AS
            SELECT id, SUM(v) OVER (PARTITION BY k ORDER BY ts RANGE INTERVAL '5' SECOND PRECEDING) AS total FROM topic WHERE k = 'k0';
            """;

    private static final String PAIRS = """
            CREATE MATERIALIZED TABLE %s AS
            SELECT a.id AS earlier, b.id AS later
            FROM (SELECT * FROM TUMBLE(TABLE topic, DESCRIPTOR(ts), INTERVAL '1' MINUTE) WHERE k = 'k0') a
            LEFT JOIN (SELECT * FROM TUMBLE(TABLE topic, DESCRIPTOR(ts), INTERVAL '1' MINUTE) WHERE k = 'k1') b
            ON a.v = b.v AND a.id < b.id AND a.window_start = b.window_start AND a.window_end = b.window_end;
            """;

    private final Events events = new Events(1);
    private final TestKafka kafka = TestKafka.shared();
    private String topicId;

    @Test
    void itsJobsGoOnAsIfTheyHadNeverStopped(@TempDir Path folder) throws Exception {
        topicId = TestKafka.await(kafka.admin()
                        .createTopics(List.of(new NewTopic(TOPIC, 1, (short) 1)))
                        .topicId(TOPIC))
                .toString();
        kafka.awaitLeaders(TOPIC, 1);
        kafka.send(TOPIC, 0, lines(0, BATCHES_BEFORE).toArray(String[]::new));
        if (Boolean.getBoolean("saved-home.write")) {
            save(Files.createDirectory(folder.resolve("saving")));
        }
        Path home = folder.resolve("home");
        Dumps.restoreInto(
                home,
                Files.readString(SAVED.resolve("database.sql"))
                        .replace("${folder}", folder.toString())
                        .replace("${kafka}", kafka.address())
                        .replace(TOPIC_ID, topicId));
        FileUtils.copyDirectory(
                SAVED.resolve("checkpoints").toFile(), home.resolve(CHECKPOINTS).toFile());
        for (File file : FileUtils.listFiles(home.resolve(CHECKPOINTS).toFile(), null, true)) {
            Files.writeString(
                    file.toPath(), Files.readString(file.toPath(), ISO_8859_1).replace(TOPIC_ID, topicId), ISO_8859_1);
        }
        kafka.send(TOPIC, 0, lines(BATCHES_BEFORE, BATCHES).toArray(String[]::new));
        addFile(folder, BATCHES_BEFORE, BATCHES);

        try (TestWeir weir = TestWeir.start(home, Map.of())) {
            weir.run(Pipelines.hopping("hopping_anew", "topic")
                    + Pipelines.sessions("sessions_anew", "topic")
                    + RUNNING_SUMS.formatted("sums_anew")
                    + PAIRS.formatted("pairs_anew"));
            for (String table : List.of("hopping", "sessions", "sums", "pairs")) {
                assertThat(outcome(weir, table)).as(table).isEqualTo(outcome(weir, table + "_anew"));
            }
            checkStoredStreamIsRebuilt(weir);
            checkNarrowSumsAreKept(weir);
            checkHistoryIsKept(weir);
        }
    }

    /** Their sums are of the argument's type, and must stay so when they are planned again from their text. */
    private static void checkNarrowSumsAreKept(TestWeir weir) {
        for (String table : List.of("hopping", "sums")) {
            weir.run("""
                    ALTER MATERIALIZED TABLE %1$s SUSPEND;
                    UPDATE weir.jobs SET stored_plan = NULL WHERE table_name = '%1$s';
                    ALTER MATERIALIZED TABLE %1$s RESUME""".formatted(table));
            assertThat(outcome(weir, table)).as(table).isEqualTo(outcome(weir, table + "_anew"));
        }
        assertThat(weir.run("""
                        ALTER MATERIALIZED TABLE hopping REFRESH;
                        ALTER MATERIALIZED TABLE hopping_anew REFRESH;
                        SELECT DISTINCT pg_typeof(old.total) AS old, pg_typeof(anew.total) AS anew, old.total = anew.total AS same
                        FROM hopping old FULL JOIN hopping_anew anew USING (window_start, k)""")).isEqualTo("old,anew,same\ninteger,bigint,t\n");
    }

    /** The saved job had read the row that goes, and a rebuild is how its table gets today's wider sums. */
    private void checkHistoryIsKept(TestWeir weir) {
        String firstWindows = "SELECT * FROM hopping t WHERE window_start < '2024-03-02' ORDER BY t";
        String before = weir.run(firstWindows);
        TestKafka.await(kafka.admin()
                .deleteRecords(Map.of(new TopicPartition(TOPIC, 0), RecordsToDelete.beforeOffset(50)))
                .all());
        weir.run("ALTER MATERIALIZED TABLE hopping REFRESH;" + Pipelines.rebuild("hopping"));
        assertThat(weir.run(firstWindows)).isEqualTo(before).contains(",k0,");
        assertThat(weir.run("SELECT DISTINCT pg_typeof(total) AS type FROM hopping"))
                .isEqualTo("type\nbigint\n");
    }

    /** A dump writes a stored stream's rows anew, so its job must refuse to go on, and a rebuild must have them all. */
    private static void checkStoredStreamIsRebuilt(TestWeir weir) {
        assertThatThrownBy(() -> weir.run("CALL weir.flush('tumbling')")).hasMessageContaining("lost its place");
        weir.run("ALTER MATERIALIZED TABLE tumbling "
                + Pipelines.tumbling("tumbling", "stored").replaceFirst(".* AS\n", "AS "));
        assertThat(
                        weir.run(
                                "CALL weir.flush('tumbling'); SELECT rows_in, rows_too_late FROM weir.status WHERE name = 'tumbling'"))
                .isEqualTo("rows_in,rows_too_late\n" + BATCHES_BEFORE * Events.BATCH_ROWS + ",0\n");
        assertThat(
                        weir.run(
                                "DROP MATERIALIZED TABLE tumbling; DROP TABLE stored; SELECT count(*) FROM pg_sequences WHERE schemaname = 'public'"))
                .isEqualTo("count\n0\n");
    }

    private static String outcome(TestWeir weir, String table) {
        return weir.run("""
                CALL weir.advance('%1$s', '%2$s');
                SELECT * FROM %1$s t ORDER BY t;
                SELECT event_time, watermark, data FROM weir.late_rows WHERE name = '%1$s' ORDER BY 1, 2, 3;
                SELECT rows_in, rows_corrected, rows_too_late, rows_rejected FROM weir.status WHERE name = '%1$s'""".formatted(table, Events.timeAfter(BATCHES)));
    }

    private void save(Path folder) throws Exception {
        Path home = folder.resolve("home");
        addFile(folder, 0, BATCHES_BEFORE);
        try (TestWeir weir = TestWeir.start(home, Map.of());
                Connection connection = weir.connect()) {
            weir.run(Inputs.STORED_TABLE
                    + Inputs.topicTable("topic", TOPIC)
                    + Inputs.folderTable(folder.resolve("incoming"))
                    + Pipelines.tumbling("tumbling", "stored")
                    + Pipelines.hopping("hopping", "topic")
                    + Pipelines.sessions("sessions", "folder")
                    + RUNNING_SUMS.formatted("sums")
                    + PAIRS.formatted("pairs"));
            Inputs.copyInto(connection, String.join("\n", lines(0, BATCHES_BEFORE)));
            Stream.of("tumbling", "hopping", "sessions", "sums", "pairs")
                    .forEach(table -> weir.run("CALL weir.flush('" + table + "')"));
        }
        FileUtils.deleteDirectory(SAVED.toFile());
        String password;
        String dump;
        try (ManagedPostgres postgres = ManagedPostgres.start(Home.at(home), null)) {
            password = postgres.address().password();
            dump = Dumps.of(postgres.address())
                    // Comments, and what only a later psql or PostgreSQL knows.
                    .replaceAll("(?m)^(--.*|\\\\(un)?restrict .*|SET transaction_timeout.*|)\n", "")
                    .replace(folder.toString(), "${folder}")
                    .replace(kafka.address(), "${kafka}");
        }
        write(SAVED.resolve("database.sql"), dump, password);
        // Of the same length, since the checkpoint is binary.
        String nowhere = "/" + "x".repeat(folder.toString().length() - 1);
        for (File file : FileUtils.listFiles(home.resolve(CHECKPOINTS).toFile(), null, true)) {
            write(
                    SAVED.resolve("checkpoints")
                            .resolve(home.resolve(CHECKPOINTS).relativize(file.toPath())),
                    Files.readString(file.toPath(), ISO_8859_1).replace(folder.toString(), nowhere),
                    password);
        }
    }

    private void write(Path file, String bytes, String password) throws IOException {
        assertThat(bytes).doesNotContain(password, System.getProperty("java.io.tmpdir") + "/");
        Files.createDirectories(file.getParent());
        Files.writeString(file, bytes.replace(topicId, TOPIC_ID), ISO_8859_1);
    }

    private void addFile(Path folder, int from, int to) throws IOException {
        Files.write(Files.createDirectory(folder.resolve("incoming")).resolve(from + ".csv"), lines(from, to));
    }

    private List<String> lines(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(events::batch)
                .flatMap(List::stream)
                .toList();
    }
}
