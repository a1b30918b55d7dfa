package dev.weir.server.streams;

import static dev.weir.server.testing.TestKafka.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.broker.KafkaBroker;
import dev.weir.server.testing.TestKafka;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

class KafkaStreamTest extends LiveFixture {
    private final TestKafka kafka = TestKafka.shared();

    @Test
    void aSilentPartitionHoldsTimeBackAndSoDoesOneAddedLater() {
        String topic = declare(2, ", 'scan.watermark.idle-timeout' = '1 h'");
        send(topic, 0, 1, 30);
        weir.run(CREATE_COUNTS);
        assertThat(flushed("SELECT waiting_for FROM weir.status WHERE name = 't'"))
                .contains(topic + "-1");
        assertThat(rows(WINDOWS)).isEmpty();

        await(kafka.admin()
                .createPartitions(Map.of(topic, NewPartitions.increaseTo(3)))
                .all());
        kafka.awaitLeaders(topic, 3);
        send(topic, 2, 2, 20);
        weir.run("CALL weir.flush('t')");
        send(topic, 1, 3, 25);
        assertThat(flushed(WINDOWS)).isEqualTo("0=3");
        assertThat(rows("SELECT extract(second FROM watermark)::int FROM weir.partitions ORDER BY partition"))
                .isEqualTo("30\n25\n20");
    }

    @Test
    void aRecordNeverMeetsATableAsItWasBeforeTheRecordWasWritten() {
        String topic = declare(1, "");
        weir.run("""
                CREATE TABLE d (k int, version int);
                INSERT INTO d VALUES (0, 0);
                CREATE MATERIALIZED TABLE t AS SELECT id, version FROM s JOIN d ON d.k = s.id / 100""");
        for (int version = 1; version <= 10; version++) {
            weir.run("UPDATE d SET version = " + version);
            send(topic, 0, version);
            weir.run("CALL weir.flush('t')");
        }
        assertThat(rows("SELECT count(*) FROM t WHERE version = id")).isEqualTo("10");
    }

    @Test
    void silentPartitionsGoIdle() {
        String topic = declare(50, ", 'scan.watermark.idle-timeout' = '1 s'");
        weir.run("SET 'parallelism.default' = '4';" + CREATE_COUNTS);
        send(topic, 7, 1, 30);
        awaitRows(WINDOWS, "0=1");
    }

    @Test
    void partitionsWithABacklogAreNeverIdleHoweverSlowTheJob() {
        String topic = declare(2, ", 'scan.watermark.idle-timeout' = '1 s', 'properties.max.poll.records' = '50'");
        send(topic, 0, IntStream.range(0, 2000).toArray());
        send(topic, 1, IntStream.range(0, 2000).toArray());
        weir.run("CREATE FUNCTION stall AS '" + Stall.class.getName() + "';"
                + CREATE_COUNTS.replace("GROUP BY", "WHERE stall(id) GROUP BY"));
        assertThat(flushed("SELECT rows_in, rows_too_late, (SELECT sum(n) FROM t) FROM weir.status WHERE name = 't'"))
                .isEqualTo("4000,0,3980");
    }

    @Test
    void badRecordsAreSetAsideAndAbortedOnesLeftOut() {
        String topic = declare(1, "");
        kafka.send(topic, 0, "not json", "{\"id\": 0, \"ts\": null}", null, row(1));
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of("transactional.id", topic))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>(topic, row(30)));
            producer.commitTransaction();
            producer.beginTransaction();
            await(producer.send(new ProducerRecord<>(topic, row(50))));
            producer.abortTransaction();
        }
        kafka.send(topic, 0, "[" + row(2) + "," + row(2) + "]");
        weir.run(CREATE_COUNTS);
        awaitRows("SELECT rows_in, rows_too_late FROM weir.status WHERE name = 't'", "7,2");
        assertThat(rows(WINDOWS)).isEqualTo("0=1");
        assertThat(rows("SELECT right(position, 8), raw FROM weir.rejected_rows WHERE name = 't' ORDER BY id"))
                .startsWith("offset 0,not json\noffset 1,")
                .contains("\noffset 2,");
        assertThat(rows("SELECT id FROM s WHERE id > 0 ORDER BY id")).isEqualTo("1\n2\n2\n30");
    }

    @Test
    void readsKeysMetadataAndARangeOfOffsets() {
        String topic = kafka.topic(1);
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            for (int i = 0; i < 4; i++) {
                ProducerRecord<String, String> record = new ProducerRecord<>(
                        topic, 0, 1000L * i, i == 2 ? null : "{\"who\": \"k" + i + "\"}", i + ",v" + i);
                record.headers().add("h", ("h" + i).getBytes(StandardCharsets.UTF_8));
                producer.send(record);
            }
        }
        String table = """
                CREATE TABLE %s (id INT, k_who STRING, v STRING, place BIGINT METADATA FROM 'offset' VIRTUAL,
                  ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', headers MAP<STRING, BYTES> METADATA)
                WITH (%s, 'value.format' = 'csv', 'key.fields' = 'k_who', 'value.fields-include' = 'EXCEPT_KEY', %s)
                """;
        weir.run(table.formatted("s", kafka.options(topic), """
                'key.format' = 'json', 'key.fields-prefix' = 'k_',
                'scan.startup.mode' = 'timestamp', 'scan.startup.timestamp-millis' = '500',
                'scan.bounded.mode' = 'specific-offsets', 'scan.bounded.specific-offsets' = 'partition:0,offset:3'"""));
        weir.run(
                "CREATE MATERIALIZED TABLE t AS SELECT v, k_who, id, place, ts, CAST(headers['h'] AS STRING) AS h FROM s");
        awaitRows("SELECT state FROM weir.status WHERE name = 't'", "finished");
        assertThat(rows("SELECT * FROM t ORDER BY id"))
                .isEqualTo("v1,k1,1,1,1970-01-01 00:00:01+00,h1\nv2,,2,2,1970-01-01 00:00:02+00,h2");

        weir.run(table.formatted("raw_keys", kafka.options(topic), "'key.format' = 'raw'"));
        assertThat(rows("SELECT CHAR_LENGTH(k_who) FROM raw_keys WHERE id = 0")).isEqualTo("13");
    }

    @Test
    void windowsByTheRecordsTimestampOverTopicsThatMatchAPattern() {
        String first = kafka.topic(1);
        String second = kafka.topic(1);
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            for (long millis : new long[] {1_000, 9_999, 10_000, 20_000}) {
                producer.send(new ProducerRecord<>(first, 0, millis, null, "1"));
                producer.send(new ProducerRecord<>(second, 0, millis, null, "2"));
            }
        }
        weir.run("""
                CREATE TABLE s (id INT, ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp' VIRTUAL, WATERMARK FOR ts AS ts)
                WITH ('connector' = 'kafka', 'properties.bootstrap.servers' = '%s', 'topic-pattern' = '%s|%s', 'format' = 'csv');
                """.formatted(kafka.address(), first, second) + CREATE_COUNTS);
        assertThat(flushed(WINDOWS)).isEqualTo("0=4 10=2");
    }

    @Test
    void commitsOffsetsForItsGroupYetARebuildHasEveryRow() {
        String topic = declare(1, ", 'properties.group.id' = 'reports'");
        send(topic, 0, 1, 2, 30);
        weir.run(CREATE_COUNTS);
        awaitCommitted("reports", topic, 3);
        weir.run("ALTER MATERIALIZED TABLE t AS " + COUNTS.replace("COUNT(*)", "10 * COUNT(*)"));
        assertThat(flushed(WINDOWS)).isEqualTo("0=20");
    }

    @Test
    void aRebuildBeginsWhereTheOldJobDidAndKeepsWhatTheTopicHasLost() {
        String topic = declare(1, ", 'scan.startup.mode' = 'latest-offset'");
        send(topic, 0, 0);
        weir.run(CREATE_COUNTS + "; CALL weir.flush('t')");
        send(topic, 0, 1, 2, 11, 12, 31);
        assertThat(flushed(WINDOWS)).isEqualTo("0=2 10=2");
        deleteBefore(topic, 2);
        weir.run("ALTER MATERIALIZED TABLE t AS " + COUNTS.replace("COUNT(*)", "10 * COUNT(*)"));
        send(topic, 0, 32, 60);
        assertThat(flushed(WINDOWS)).isEqualTo("0=2 10=20 30=20");
    }

    @Test
    void aRebuildListsEachUnreadRowOfAKeptWindowOnce() {
        String topic = declare(1, "");
        send(topic, 0, 1, 2, 21);
        weir.run(CREATE_COUNTS);
        weir.run("CALL weir.advance('t', '" + time(30) + "'); ALTER MATERIALIZED TABLE t SUSPEND");
        // The new job finds only the last of these too late.
        send(topic, 0, 3, 41, 4);
        deleteBefore(topic, 3);
        weir.run("ALTER MATERIALIZED TABLE t AS " + COUNTS);
        assertThat(flushed(WINDOWS)).isEqualTo("0=2 20=1");
        assertThat(rows("SELECT data ->> 'id' FROM weir.late_rows WHERE name = 't' ORDER BY 1"))
                .isEqualTo("3\n4");
    }

    @Test
    void aRebuildFindsNoLossInRowsThatReplaceEachOther() {
        String topic = kafka.topic(1);
        String totals = "SELECT COUNT(*) AS n, SUM(v) AS total";
        weir.run("CREATE TABLE s (k STRING, v INT, PRIMARY KEY (k) NOT ENFORCED) WITH ("
                + kafka.options(topic).replace("'kafka'", "'upsert-kafka'")
                + ", 'key.format' = 'raw', 'value.format' = 'json', 'value.fields-include' = 'EXCEPT_KEY');"
                + "CREATE MATERIALIZED TABLE t AS SELECT COUNT(*) AS n FROM s");
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            List.of(1, 2).forEach(v -> await(producer.send(new ProducerRecord<>(topic, "a", "{\"v\":" + v + "}"))));
        }
        assertThat(flushed("TABLE t")).isEqualTo("1");
        weir.run("ALTER MATERIALIZED TABLE t AS " + totals + " FROM s");
        assertThat(flushed("TABLE t")).isEqualTo("1,2");
    }

    @Test
    void deletedRowsLeaveTheirWindowsAloneIfReadAndFailTheJobIfNot() {
        String topic = declare(1, ", 'scan.startup.mode' = 'latest-offset'");
        send(topic, 0, 0);
        weir.run(CREATE_COUNTS);
        send(topic, 0, 1, 2);
        weir.run("CALL weir.flush('t')");
        send(topic, 0, 21, 31, 22, 3);
        assertThat(flushed(WINDOWS)).isEqualTo("0=2 20=1");
        deleteBefore(topic, 2);
        weir.run("ALTER MATERIALIZED TABLE t REFRESH; ALTER MATERIALIZED TABLE t SUSPEND");
        assertThat(rows(WINDOWS)).isEqualTo("0=2 20=2");

        send(topic, 0, 40, 41, 42);
        deleteBefore(topic, 9);
        try {
            weir.run("ALTER MATERIALIZED TABLE t RESUME");
        } catch (RuntimeException e) {
            assertThat(e).hasMessageContaining("Kafka deleted");
        }
        awaitRows("SELECT state FROM weir.status WHERE name = 't'", "failed");
        assertThat(rows("SELECT error FROM weir.status WHERE name = 't'"))
                .contains("Kafka deleted offsets 7 to 8 of " + topic + "-0");
    }

    @Test
    void waitsOutABrokerThatIsDown() throws Exception {
        String topic = declare(1, "");
        send(topic, 0, 1);
        weir.run(CREATE_COUNTS + "; CALL weir.flush('t')");
        kafka.broker().kill();
        try {
            awaitRows(
                    "SELECT state, waiting_for FROM weir.status WHERE name = 't'",
                    "running,Kafka at " + kafka.address() + " is unreachable.");
        } finally {
            kafka.broker().resume();
        }
        send(topic, 0, 2, 30);
        assertThat(flushed(WINDOWS)).isEqualTo("0=2");
    }

    @Test
    void aPartitionWithAnOpenTransactionIsNotIdle() {
        String topic = declare(2, ", 'scan.watermark.idle-timeout' = '1 s'");
        try (KafkaProducer<String, String> slow =
                kafka.producer(Map.of("transactional.id", topic, "transaction.timeout.ms", 600_000))) {
            slow.initTransactions();
            slow.beginTransaction();
            await(slow.send(new ProducerRecord<>(topic, 1, null, row(1))));
            send(topic, 1, 2, 50);
            send(topic, 0, 3, 50);
            weir.run(CREATE_COUNTS);
            awaitRows(
                    "SELECT waiting_for FROM weir.status WHERE name = 't'",
                    "A transaction that is still open in Kafka holds back " + topic + "-1 at offset 0.");
            assertThat(flushed(WINDOWS)).isEmpty();
            slow.commitTransaction();
        }
        awaitRows(WINDOWS, "0=3");
        assertThat(flushed("SELECT rows_in, rows_too_late FROM weir.status WHERE name = 't'"))
                .isEqualTo("5,0");
    }

    @Test
    void aQueryAndATableBothStartAtTheGroupsOffsets() {
        String topic = declare(1, ", 'properties.group.id' = 'earlier'");
        send(topic, 0, IntStream.range(0, 10).toArray());
        await(kafka.admin()
                .alterConsumerGroupOffsets("earlier", Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(4)))
                .all());
        assertThat(rows("SELECT COUNT(*) FROM s")).isEqualTo("6");
        weir.run("CREATE MATERIALIZED TABLE t AS SELECT id FROM s");
        assertThat(flushed("SELECT count(*) FROM t")).isEqualTo("6");
        awaitCommitted("earlier", topic, 10);
        assertThat(rows("SELECT COUNT(*) FROM s")).isEqualTo("6");
    }

    @Test
    void signsInWithSaslAndKeepsThePasswordOutOfErrors() {
        String topic = kafka.topic(1);
        send(topic, 0, 1, 2, 30);
        String table = """
            CREATE TABLE %s (id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'kafka', 'topic' = '%s',
              'format' = 'json', 'properties.bootstrap.servers' = '%s', 'properties.security.protocol' = 'SASL_PLAINTEXT',
              'properties.sasl.mechanism' = 'PLAIN', 'properties.sasl.jaas.config' = '%s required username="%s" password="%s";');
            """;
        String address = kafka.broker().saslAddress();
        String shaded = "org.apache.flink.kafka.shaded." + KafkaBroker.LOGIN_MODULE;
        weir.run(table.formatted("s", topic, address, shaded, KafkaBroker.USER, KafkaBroker.PASSWORD)
                + table.formatted("barred", topic, address, KafkaBroker.LOGIN_MODULE, KafkaBroker.USER, "mistaken")
                + CREATE_COUNTS);
        assertThat(flushed(WINDOWS)).isEqualTo("0=2");
        assertThatThrownBy(() -> weir.run("SELECT * FROM barred"))
                .hasMessageContaining("Kafka refused access.")
                .satisfies(error -> assertThat(error.toString()).doesNotContain("mistaken"));
    }

    @Test
    void aTopicThatIsMadeAgainFailsTheJobAndARebuildKeepsItsHistory() {
        String topic = declare(1, "");
        send(topic, 0, 1, 2, 15);
        weir.run(CREATE_COUNTS + "; CALL weir.flush('t')");
        await(kafka.admin().deleteTopics(List.of(topic)).all());
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .untilAsserted(() -> await(kafka.admin()
                        .createTopics(List.of(new NewTopic(topic, 1, (short) 1)))
                        .all()));
        kafka.awaitLeaders(topic, 1);
        // More than the job has read, so that its offset is in range again.
        send(topic, 0, 3, 21, 22, 23, 24, 25, 40);
        awaitRows("SELECT state FROM weir.status WHERE name = 't'", "failed");
        assertThat(rows("SELECT rows_in, error FROM weir.status WHERE name = 't'"))
                .startsWith("3,")
                .contains("was deleted and created again");
        weir.run("ALTER MATERIALIZED TABLE t AS " + COUNTS);
        assertThat(flushed(WINDOWS)).isEqualTo("0=2 20=5");
        assertThat(rows("SELECT data ->> 'id' FROM weir.late_rows WHERE name = 't'"))
                .isEqualTo("3");
        assertThat(rows("SELECT position FROM weir.rejected_rows WHERE name = 't'"))
                .isEqualTo("rows up to " + time(15));
    }

    @Test
    void insertDeliversAlerts() {
        String topic = declare(1, "");
        String alerts = kafka.topic(1);
        weir.run("CREATE TABLE alerts (window_start TIMESTAMP(3), n BIGINT) WITH (" + kafka.options(alerts)
                + ", 'format' = 'json'); INSERT INTO alerts " + COUNTS + " HAVING COUNT(*) > 1");
        send(topic, 0, 1, 11, 12, 30);
        assertThat(kafka.read(alerts, 1)).containsExactly("{\"window_start\":\"2026-03-02 00:00:10\",\"n\":2}");
    }

    @Test
    void namesAMissingTopic() {
        weir.run("CREATE TABLE s (id INT) WITH (" + kafka.options("absent") + ", 'format' = 'json')");
        assertThatThrownBy(() -> weir.run("SELECT * FROM s")).hasMessageContaining("Kafka has no topic \"absent\".");
        weir.run("CREATE MATERIALIZED TABLE t AS SELECT * FROM s");
        assertThat(flushed("SELECT waiting_for FROM weir.status WHERE name = 't'"))
                .contains("Kafka has no topic");
    }

    private String declare(int partitions, String moreOptions) {
        String topic = kafka.topic(partitions);
        weir.run("CREATE TABLE s (id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH (" + kafka.options(topic)
                + ", 'format' = 'json'" + moreOptions + ")");
        return topic;
    }

    private void send(String topic, int partition, int... seconds) {
        kafka.send(
                topic,
                partition,
                Arrays.stream(seconds).mapToObj(KafkaStreamTest::row).toArray(String[]::new));
    }

    private void awaitCommitted(String group, String topic, long offset) {
        Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> await(kafka.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                                .get(new TopicPartition(topic, 0))
                                .offset()
                        == offset);
    }

    private void deleteBefore(String topic, long offset) {
        await(kafka.admin()
                .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
                .all());
    }

    private static String row(int seconds) {
        return "{\"id\": " + seconds + ", \"ts\": \"" + time(seconds) + "\"}";
    }
}
