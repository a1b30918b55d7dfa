package dev.weir.server.streams;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.format.Format;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.server.testing.TestKafka;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds every format on the list, from each connector that takes one, to the same promise. Times are from 1970. */
class ListedFormatsTest extends LiveFixture {
    private static final String STATUS =
            "SELECT rows_in, rows_too_late, rows_rejected FROM weir.status WHERE name = 't'";
    private static final String RESTART = "ALTER MATERIALIZED TABLE t SUSPEND; ALTER MATERIALIZED TABLE t RESUME";
    private static final String TOTALS = "SELECT k, SUM(v) AS total, MIN(ts) AS since FROM s GROUP BY k";

    private final TestKafka kafka = TestKafka.shared();
    private Consumer<String> input;

    @TempDir
    Path folder;

    static Stream<Arguments> plain() {
        return fromEachConnector(Formats.names(Format.Use.READ_MESSAGES, false).stream());
    }

    static Stream<Arguments> changes() {
        return fromEachConnector(
                Formats.NAMES.stream().filter(format -> Formats.holdsChanges(Map.of("format", format))));
    }

    private static Stream<Arguments> fromEachConnector(Stream<String> formats) {
        return formats.flatMap(format -> Stream.of(Arguments.of("kafka", format), Arguments.of("filesystem", format)));
    }

    @ParameterizedTest
    @MethodSource("plain")
    void rowsThatAreOnlyAdded(String connector, String format) {
        String columns = format.equals("raw") ? "line STRING, ts AS CAST(line AS TIMESTAMP(3))" : "ts TIMESTAMP(3)";
        declare(columns + ", WATERMARK FOR ts AS ts", connector, format);
        Consumer<String> add = time -> input.accept(format.equals("json") ? "{\"ts\": \"" + time + "\"}" : time);
        Stream.of(at(-11), at(-1), at(0), "never", at(1), at(10)).forEach(add);
        weir.run(CREATE_COUNTS);
        String windows =
                "SELECT string_agg(extract(epoch FROM window_start)::int || '=' || n, ' ' ORDER BY window_start) FROM t";
        assertThat(flushed(windows)).isEqualTo("-20=1 -10=1 0=2");

        weir.run(RESTART);
        Stream.of(at(-2), at(11)).forEach(add);
        weir.run("CALL weir.advance('t', '" + at(20) + "')");
        assertThat(rows(windows)).isEqualTo("-20=1 -10=1 0=2 10=2");
        assertThat(rows(STATUS)).isEqualTo("8,1,1");
        assertThat(rows("SELECT data::text FROM weir.late_rows")).contains("23:59:58");
        assertThat(rows("SELECT raw FROM weir.rejected_rows")).contains("never");
    }

    /** The topic has a key, so that Flink keeps each row; in the folder, each change takes its old row back. */
    @ParameterizedTest
    @MethodSource("changes")
    void rowsThatChange(String connector, String format) {
        String key = connector.equals("kafka") ? ", PRIMARY KEY (id) NOT ENFORCED" : "";
        declare("id INT, k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts" + key, connector, format);
        input.accept(change(format, null, row(1, "a", "10", -5)));
        input.accept(change(format, null, row(2, "a", "20", 0)));
        input.accept("not a change");
        input.accept(change(format, null, row(3, "b", "30", -9)));
        weir.run("CREATE MATERIALIZED TABLE t AS " + TOTALS);
        assertThat(flushed("SELECT * FROM t ORDER BY k")).isEqualTo("a,30," + at(-5) + "\nb,30," + at(-9));

        weir.run(RESTART);
        input.accept(change(format, row(1, "a", "10", -5), row(1, "c", "11", -5)));
        input.accept(change(format, row(3, "b", "30", -9), null));
        input.accept(change(format, row(2, "a", "20", 0), row(4, "a", "21", 0)));
        weir.run("CALL weir.advance('t', '" + at(20) + "')");
        String expected = "a,21," + at(0) + "\nc,11," + at(-5);
        assertThat(rows("SELECT * FROM t ORDER BY k")).isEqualTo(expected);
        assertThat(rows(STATUS)).isEqualTo("7,0,1");
        assertThat(rows("SELECT raw FROM weir.rejected_rows")).isEqualTo("not a change");
    }

    @Test
    void aVersionThatWasRejectedIsNeverTakenBack() {
        declare("id INT, k STRING, v INT, ts TIMESTAMP(3)", "filesystem", "debezium-json");
        input.accept(change("debezium-json", null, row(1, "a", "1", 0)));
        input.accept(change("debezium-json", null, row(2, "a", "10", 0)));
        input.accept(change("debezium-json", row(2, "a", "10", 0), row(2, "a", "\"many\"", 0)));
        weir.run("CREATE MATERIALIZED TABLE t AS " + TOTALS);
        assertThat(flushed("SELECT total FROM t")).isEqualTo("1");
        input.accept(change("debezium-json", row(2, "a", "\"many\"", 0), row(2, "a", "100", 0)));
        input.accept("{\"op\": \"u\", \"before\": null, \"after\": " + row(1, "a", "2", 0) + "}");
        assertThat(flushed("SELECT total FROM t")).isEqualTo("101");
        assertThat(rows("SELECT reason FROM weir.rejected_rows ORDER BY id")).contains("many", "REPLICA IDENTITY FULL");
    }

    @Test
    void aKeyMakesUpForWhatDebeziumLeavesOutOrRepeats() {
        declare("""
            id INT, k STRING NOT NULL, v INT NOT NULL, ts TIMESTAMP(3), origin STRING METADATA FROM 'value.source.table' VIRTUAL,
            place BIGINT METADATA FROM 'offset' VIRTUAL, WATERMARK FOR ts AS ts, PRIMARY KEY (id) NOT ENFORCED""", "kafka", "debezium-json");
        input.accept(change("debezium-json", null, row(1, "a", "1", 0)));
        input.accept(change("debezium-json", null, row(1, "a", "1", 0)));
        input.accept(change("debezium-json", null, row(2, "a", "10", 0)));
        input.accept("{\"schema\": {}, \"payload\": {\"op\": \"u\", \"source\": {\"table\": \"orders\"}, \"after\": "
                + row(1, "a", "2", 0) + "}}");
        input.accept("{\"op\": \"d\", \"before\": {\"id\": 2, \"k\": null}}");
        input.accept(null);
        assertThat(rows("SELECT id, v, origin, place FROM s")).isEqualTo("1,2,orders,3");
        assertThat(rows(TOTALS)).isEqualTo("a,2," + at(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ALL", "EXCEPT_KEY"})
    void upsertKafka(String fields) {
        String topic = kafka.topic(2);
        weir.run("CREATE TABLE s (id STRING, k STRING NOT NULL, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts,"
                + " PRIMARY KEY (id) NOT ENFORCED) WITH ("
                + kafka.options(topic).replace("'kafka'", "'upsert-kafka'")
                + ", 'key.format' = 'raw', 'value.format' = 'json', 'value.fields-include' = '" + fields + "')");
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            BiConsumer<String, String> put =
                    (key, value) -> TestKafka.await(producer.send(new ProducerRecord<>(topic, key, value)));
            put.accept("1", row(1, "a", "10", -5));
            put.accept("2", row(2, "a", "20", 0));
            put.accept("3", row(3, "b", "30", -9));
            weir.run("CREATE MATERIALIZED TABLE t AS " + TOTALS + "; CALL weir.flush('t');" + RESTART);
            put.accept("1", row(1, "c", "11", -5));
            put.accept("2", "not JSON");
            put.accept("3", null);
            put.accept(null, null);
        }
        weir.run("CALL weir.advance('t', '" + at(20) + "')");
        String expected = "a,20," + at(0) + "\nc,11," + at(-5);
        assertThat(rows("SELECT * FROM t ORDER BY k")).isEqualTo(expected);
        assertThat(rows(STATUS)).isEqualTo("7,0,2");
        assertThat(rows(TOTALS.replace("FROM s", "FROM s /*+ OPTIONS('value.json.ignore-parse-errors' = 'true') */")
                        + " ORDER BY k"))
                .isEqualTo(expected);
    }

    @Test
    void compactionCostsARebuildNothing() {
        String topic = "compacted";
        TestKafka.await(kafka.admin()
                .createTopics(List.of(new NewTopic(topic, 1, (short) 1)
                        .configs(Map.of(
                                "cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0"))))
                .all());
        kafka.awaitLeaders(topic, 1);
        weir.run(
                "CREATE TABLE s (id STRING, k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts, PRIMARY KEY (id) NOT ENFORCED)"
                        + " WITH (" + kafka.options(topic).replace("'kafka'", "'upsert-kafka'")
                        + ", 'key.format' = 'raw', 'value.format' = 'json');"
                        + "CREATE MATERIALIZED TABLE t AS " + TOTALS);
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            for (int version = 1; version <= 3; version++) {
                TestKafka.await(producer.send(new ProducerRecord<>(topic, "1", row(1, "a", "" + version, version))));
                weir.run("CALL weir.flush('t')");
            }
        }
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(() -> kafka.read(topic, 1).size() < 3);
        weir.run("ALTER MATERIALIZED TABLE t AS " + TOTALS.replace("SUM(v)", "SUM(10 * v)"));
        assertThat(flushed("SELECT k, total FROM t")).isEqualTo("a,30");
    }

    @Test
    void rawNumbersAreBinary() {
        declare("n INT", "kafka", "raw");
        input.accept("\0\0\1\2");
        input.accept("12345");
        weir.run("CREATE MATERIALIZED TABLE t AS SELECT n FROM s");
        assertThat(flushed("TABLE t")).isEqualTo("258");
        assertThat(rows("SELECT reason FROM weir.rejected_rows")).contains("is not a binary value of 4 bytes");
    }

    @Test
    void whatIsNotOnTheListIsRefused() {
        assertThatThrownBy(
                        () -> weir.run("CREATE TABLE s (n INT) WITH ('connector' = 'dynamic-kafka', 'stream-ids' = 'a',"
                                + " 'metadata-service' = 'single-cluster', 'metadata-service.cluster-id' = 'a', 'format' = 'json',"
                                + " 'properties.bootstrap.servers' = '" + kafka.address() + "')"))
                .hasMessageContaining("Weir can't read the connector 'dynamic-kafka'.")
                .satisfies(error -> assertThat(error.toString())
                        .contains("'datagen', 'filesystem', 'jdbc', 'kafka', 'upsert-kafka'"));
    }

    private void declare(String columns, String connector, String format) {
        String options;
        if (connector.equals("kafka")) {
            String topic = kafka.topic(1);
            options = kafka.options(topic);
            input = line -> kafka.send(topic, 0, line);
        } else {
            options = "'connector' = 'filesystem', 'path' = '" + folder + "', 'source.monitor-interval' = '1 h'";
            input = this::append;
        }
        weir.run("CREATE TABLE s (" + columns + ") WITH (" + options + ", 'format' = '" + format + "')");
    }

    private void append(String line) {
        try {
            Files.writeString(folder.resolve("log"), line + "\n", CREATE, APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An insert has no {@code before}, and a delete no {@code after}. Canal and Maxwell leave out what stays. */
    private static String change(String format, String before, String after) {
        int op = before == null ? 0 : after == null ? 2 : 1;
        String current = after == null ? before : after;
        String old = op == 1 ? before.replaceFirst(", \"ts\".*", "}") : null;
        return switch (format) {
            case "debezium-json" ->
                "{\"before\": %s, \"after\": %s, \"op\": \"%s\"}".formatted(before, after, "cud".charAt(op));
            case "ogg-json" ->
                "{\"before\": %s, \"after\": %s, \"op_type\": \"%s\"}".formatted(before, after, "IUD".charAt(op));
            case "canal-json" ->
                "{\"data\": [%s], \"old\": [%s], \"type\": \"%s\"}"
                        .formatted(
                                current,
                                old,
                                List.of("INSERT", "UPDATE", "DELETE").get(op));
            case "maxwell-json" ->
                "{\"data\": %s, \"old\": %s, \"type\": \"%s\"}"
                        .formatted(
                                current,
                                old,
                                List.of("insert", "update", "delete").get(op));
            default -> throw new AssertionError("The list has a format that this test can't write: " + format);
        };
    }

    private static String row(int id, String k, String v, int seconds) {
        return "{\"id\": %d, \"k\": \"%s\", \"v\": %s, \"ts\": \"%s\"}".formatted(id, k, v, at(seconds));
    }

    private static String at(int seconds) {
        return Instant.ofEpochSecond(seconds).toString().replace('T', ' ').replace("Z", "");
    }
}
