package dev.weir.server.trust;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.home.Home;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.testing.TestKafka;
import dev.weir.server.testing.TestWeir;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a home that 0.1.0 saved with jobs on a followed log, and on the sources that it left to Flink's own readers.
 * {@code -Dsaved-sources.write} saves it anew, which only 0.1.0 may do.
 */
class SavedSourcesTest {
    private static final Path SAVED =
            Path.of(System.getProperty("weir.checkout"), "gateway/server/src/test/resources/saved-homes/1-sources");
    private static final String CHECKPOINTS = "flink/checkpoints";

    /** What differs between runs is saved as text of the same length, since a checkpoint is binary. */
    private static final String TOPIC_ID = "${the-id-of-the-topic}";

    private static final String FOLDER = StringUtils.rightPad("/folder", 150, 'x');

    private static final String JOBS = """
        CREATE TABLE upserts (k STRING, v INT, PRIMARY KEY (k) NOT ENFORCED) WITH ('connector' = 'upsert-kafka',
          'topic' = 'saved_upserts', 'properties.bootstrap.servers' = '${kafka}', 'key.format' = 'raw', 'value.format' = 'json');
        CREATE TABLE changes (k STRING, v INT) WITH ('connector' = 'kafka', 'topic' = 'saved_changes',
          'properties.bootstrap.servers' = '${kafka}', 'scan.startup.mode' = 'earliest-offset', 'format' = 'debezium-json');
        CREATE TABLE words (k STRING, ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', WATERMARK FOR ts AS ts)
        WITH ('connector' = 'kafka', 'topic' = 'saved_words', 'properties.bootstrap.servers' = '${kafka}',
          'scan.startup.mode' = 'earliest-offset', 'format' = 'raw');
        CREATE TABLE own (k STRING, ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', WATERMARK FOR ts AS ts)
        WITH ('connector' = 'kafka', 'topic' = 'saved_words', 'properties.bootstrap.servers' = '${kafka}', 'format' = 'csv');
        CREATE TABLE numbers (n BIGINT, ts AS TO_TIMESTAMP_LTZ(n, 0), WATERMARK FOR ts AS ts) WITH ('connector' = 'datagen',
          'rows-per-second' = '4', 'fields.n.kind' = 'sequence', 'fields.n.start' = '0', 'fields.n.end' = '1999');
        CREATE TABLE lines (line STRING) WITH ('connector' = 'filesystem', 'path' = '${folder}/lines', 'format' = 'raw',
          'source.monitor-interval' = '1 s');
        CREATE TABLE logs (n INT) WITH ('connector' = 'filesystem', 'path' = '${folder}/logs', 'format' = 'csv',
          'source.monitor-interval' = '1 s');
        CREATE TABLE remote (k STRING, weight INT) WITH ('connector' = 'jdbc', 'url' = '${url}', 'table-name' = 'weights',
          'username' = 'reader', 'password' = 'reader');
        CREATE TABLE weights AS SELECT * FROM (VALUES ('a', 10), ('b', 20), ('c', 0)) given (k, weight);
        CREATE ROLE reader LOGIN PASSWORD 'reader';
        GRANT SELECT ON weights TO reader;
        SET 'parallelism.default' = '2';
        CREATE MATERIALIZED TABLE latest AS SELECT v, COUNT(*) AS n FROM upserts GROUP BY v;
        CREATE MATERIALIZED TABLE totals AS SELECT k, SUM(v) AS n FROM changes GROUP BY k;
        CREATE MATERIALIZED TABLE mixed AS
        WITH both_ways AS (SELECT k, ts FROM words WHERE k <> 'c' UNION ALL SELECT k, ts FROM own)
        SELECT window_start, COUNT(*) AS n FROM TUMBLE(TABLE both_ways, DESCRIPTOR(ts), INTERVAL '10' SECOND)
        GROUP BY window_start, window_end;
        CREATE MATERIALIZED TABLE counted AS SELECT window_start, COUNT(*) AS n, SUM(n) AS total
        FROM TUMBLE(TABLE numbers, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end;
        CREATE MATERIALIZED TABLE seen AS SELECT line FROM lines;
        CREATE MATERIALIZED TABLE logged AS SELECT n FROM logs;
        CREATE MATERIALIZED TABLE weighed AS SELECT o.k, r.weight FROM own o JOIN remote r ON r.k = o.k WHERE r.weight > 0;
        """;

    private final TestKafka kafka = TestKafka.shared();
    private final Map<String, String> standIns = new LinkedHashMap<>();

    @Test
    void itsJobsGoOnWithoutLossOrRepeats(@TempDir Path temporary) throws Exception {
        Path folder = Path.of(StringUtils.rightPad(temporary + "/", FOLDER.length(), 'f'));
        standIns.put(FOLDER, folder.toString());
        standIns.put(TOPIC_ID, topic("saved_words", 1));
        topic("saved_upserts", 2);
        topic("saved_changes", 2);
        writeEarlierInput(folder);
        if (Boolean.getBoolean("saved-sources.write")) {
            save(temporary.resolve("saving"), folder);
            return;
        }
        Path home = temporary.resolve("home");
        restore(home);
        writeLaterInput(folder);

        try (TestWeir weir = TestWeir.start(home, Map.of())) {
            assertThat(flushed(weir, "latest", "v || '=' || n")).isEqualTo("1=1 3=1");
            assertThat(flushed(weir, "totals", "k || '=' || n")).isEqualTo("a=6 b=7");
            assertThat(flushed(weir, "mixed", "extract(epoch FROM window_start)::int || '=' || n"))
                    .isEqualTo("0=3 10=4");
            assertThat(flushed(weir, "seen", "line")).isEqualTo("one three two");
            assertThat(flushed(weir, "logged", "n::text")).isEqualTo("1 2 3 4");
            assertThat(flushed(weir, "weighed", "k || weight")).isEqualTo("a10 a10 b20 b20");

            // A row from before the upgrade is gone, and its window must outlast it.
            TestKafka.await(kafka.admin()
                    .deleteRecords(Map.of(new TopicPartition("saved_words", 0), RecordsToDelete.beforeOffset(1)))
                    .all());
            weir.run("ALTER MATERIALIZED TABLE mixed REFRESH");
            assertThat(flushed(weir, "mixed", "n::text")).isEqualTo("3 4");

            String windows = weir.run("SELECT count(*) + 2 AS n FROM counted")
                    .substring(2)
                    .strip();
            await(weir, "SELECT count(*) >= " + windows + " FROM counted");
            await(weir, "SELECT bool_and(n = 10 AND total = 10 * extract(epoch FROM window_start) + 45) FROM counted");
            await(weir, "SELECT count(*) = max(extract(epoch FROM window_start)) / 10 + 1 FROM counted");
            assertThat(weir.run("SELECT sum(rows_too_late + rows_rejected) AS n FROM weir.status"))
                    .isEqualTo("n\n0\n");
            assertThat(weir.run("SELECT count(relation) AS n FROM weir.job_inputs"))
                    .isEqualTo("n\n9\n");
        }
    }

    private void writeEarlierInput(Path folder) throws IOException {
        send("saved_upserts", 0, "a", "{\"k\": \"a\", \"v\": 1}");
        send("saved_upserts", 0, "b", "{\"k\": \"b\", \"v\": 1}");
        send("saved_changes", 0, null, "{\"op\": \"c\", \"after\": {\"k\": \"a\", \"v\": 1}}");
        send("saved_changes", 0, null, "{\"op\": \"c\", \"after\": {\"k\": \"a\", \"v\": 2}}");
        sendWords(Map.of(1, "a", 2, "c", 11, "b"));
        Files.writeString(Files.createDirectories(folder.resolve("lines")).resolve("1.txt"), "one\ntwo\n");
        Files.writeString(Files.createDirectories(folder.resolve("logs")).resolve("app.log"), "1\n2\n");
    }

    private void writeLaterInput(Path folder) throws IOException {
        send("saved_upserts", 0, "a", null);
        send("saved_upserts", 1, "c", "{\"k\": \"c\", \"v\": 3}");
        send("saved_changes", 0, null, """
            {"op": "u", "before": {"k": "a", "v": 2}, "after": {"k": "a", "v": 5}}""");
        send("saved_changes", 1, null, "{\"op\": \"c\", \"after\": {\"k\": \"b\", \"v\": 7}}");
        sendWords(Map.of(12, "a", 25, "b"));
        Files.writeString(folder.resolve("lines/2.txt"), "three\n");
        Path log = folder.resolve("logs/app.log");
        Files.move(Files.writeString(log, "3\n", APPEND), folder.resolve("logs/app.log.1"));
        Files.writeString(log, "4\n");
    }

    private void restore(Path home) throws Exception {
        // The scan of the jdbc table had ended, so its address is never used.
        Dumps.restoreInto(
                home,
                filledIn(SAVED.resolve("database.sql"))
                        .replace("${kafka}", kafka.address())
                        .replace("${url}", "jdbc:postgresql://" + kafka.address() + "/gone"));
        for (File file : FileUtils.listFiles(SAVED.resolve("checkpoints").toFile(), null, true)) {
            Path copy = home.resolve("flink").resolve(SAVED.relativize(file.toPath()));
            Files.createDirectories(copy.getParent());
            Files.writeString(copy, filledIn(file.toPath()), ISO_8859_1);
        }
    }

    private String filledIn(Path file) throws IOException {
        String bytes = Files.readString(file, ISO_8859_1);
        for (Map.Entry<String, String> standIn : standIns.entrySet()) {
            bytes = bytes.replace(standIn.getKey(), standIn.getValue());
        }
        return bytes;
    }

    private void save(Path home, Path folder) throws Exception {
        String url;
        try (TestWeir weir = TestWeir.start(home, Map.of())) {
            url = weir.address().url();
            weir.run(JOBS.replace("${kafka}", kafka.address())
                    .replace("${folder}", folder.toString())
                    .replace("${url}", url));
            Map.of("latest", 1, "totals", 1, "seen", 2, "logged", 2, "weighed", 2)
                    .forEach((table, rows) -> await(weir, "SELECT count(*) = " + rows + " FROM " + table));
            await(weir, "SELECT count(*) > 0 FROM counted");
            weir.run("REVOKE ALL ON weights FROM reader; DROP ROLE reader");
        }
        FileUtils.deleteDirectory(SAVED.toFile());
        try (ManagedPostgres postgres = ManagedPostgres.start(Home.at(home), null)) {
            write(
                    SAVED.resolve("database.sql"),
                    Dumps.of(postgres.address())
                            .replaceAll("(?m)^(--.*|\\\\(un)?restrict .*|SET transaction_timeout.*|)\n", "")
                            .replace(url, "${url}")
                            .replace(kafka.address(), "${kafka}"));
        }
        String nowhere = StringUtils.rightPad("/", home.toString().length(), 'x');
        for (File file : FileUtils.listFiles(home.resolve(CHECKPOINTS).toFile(), null, true)) {
            write(
                    SAVED.resolve(home.resolve("flink").relativize(file.toPath())),
                    Files.readString(file.toPath(), ISO_8859_1).replace(home.toString(), nowhere));
        }
    }

    private void write(Path file, String bytes) throws IOException {
        for (Map.Entry<String, String> standIn : standIns.entrySet()) {
            bytes = bytes.replace(standIn.getValue(), standIn.getKey());
        }
        Files.createDirectories(file.getParent());
        Files.writeString(file, bytes, ISO_8859_1);
    }

    private String topic(String name, int partitions) {
        String id = TestKafka.await(kafka.admin()
                        .createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                        .topicId(name))
                .toString();
        kafka.awaitLeaders(name, partitions);
        return id;
    }

    private void send(String topic, int partition, String key, String value) {
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            TestKafka.await(producer.send(new ProducerRecord<>(topic, partition, key, value)));
        }
    }

    private void sendWords(Map<Integer, String> bySecond) {
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            bySecond.keySet().stream()
                    .sorted()
                    .forEach(second -> TestKafka.await(producer.send(
                            new ProducerRecord<>("saved_words", 0, 1000L * second, null, bySecond.get(second)))));
        }
    }

    private static String flushed(TestWeir weir, String table, String row) {
        return weir.run("CALL weir.flush('%s'); SELECT string_agg(%2$s, ' ' ORDER BY %2$s) AS r FROM %1$s"
                        .formatted(table, row))
                .substring(2)
                .strip();
    }

    private static void await(TestWeir weir, String condition) {
        Awaitility.await(condition)
                .pollInSameThread()
                .pollInterval(Duration.ofMillis(500))
                .atMost(Duration.ofMinutes(3))
                .until(() -> weir.run(condition).endsWith("\nt\n"));
    }
}
