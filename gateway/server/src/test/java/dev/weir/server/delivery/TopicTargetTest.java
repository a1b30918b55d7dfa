package dev.weir.server.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.server.testing.TestKafka;
import dev.weir.server.testing.TestWeir;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TopicTargetTest {
    private final TestWeir weir = TestWeir.shared();
    private final TestKafka kafka = TestKafka.shared();
    private final String topic = kafka.topic(1);

    @BeforeEach
    void declareTheStream() {
        weir.run("CREATE TABLE s (k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)");
    }

    @AfterEach
    void dropWhatItMade() {
        weir.dropEverything();
    }

    @Test
    void anUpdateIsOneMessageAndOnlyARowThatLeavesIsATombstone() {
        weir.run("CREATE TABLE t (k STRING, total INT, PRIMARY KEY (k) NOT ENFORCED) WITH ("
                + kafka.options(topic).replace("'kafka'", "'upsert-kafka'") + """
                , 'key.format' = 'raw', 'value.format' = 'csv');
                INSERT INTO t SELECT k, SUM(v) FROM s GROUP BY k HAVING SUM(v) > 0""");
        add("('a', 1), ('a', 2), ('a', -3), ('b', 1), ('b', 2147483647), (NULL, 1)");

        assertThat(messages()).containsExactly("a a,1", "a a,3", "a null", "b b,1", "b null");
        assertThat(weir.run("SELECT count(*) FROM weir.rejected_rows")).isEqualTo("count\n2\n");
    }

    @Test
    void aTopicOfRowsGetsEachCorrectionAndOneOfChangesTheFinalRow() {
        String changes = kafka.topic(1);
        String query =
                " SELECT COUNT(*) FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end;";
        weir.run("CREATE TABLE t (n INT) WITH (" + kafka.options(topic)
                + ", 'format' = 'csv', 'allowed-lateness' = '1 min');"
                + "CREATE TABLE c (n INT) WITH (" + kafka.options(changes)
                + ", 'format' = 'maxwell-json', 'allowed-lateness' = '1 min');"
                + "INSERT INTO t" + query + "INSERT INTO c" + query + """
                INSERT INTO s (ts) VALUES ('2026-03-02 00:00:01'), ('2026-03-02 00:00:15'), ('2026-03-02 00:00:02');
                CALL weir.advance('t', '2026-03-02 00:01:10');
                CALL weir.advance('c', '2026-03-02 00:01:10')""");

        assertThat(messages()).containsExactly("null 1", "null 2", "null 1");
        assertThat(kafka.committed(changes))
                .map(ConsumerRecord::value)
                .containsExactly("{\"data\":{\"n\":2},\"type\":\"insert\"}");
    }

    @Test
    void aFormatOfChangesTakesAQueryThatUpdates() {
        weir.run("CREATE TABLE t (n INT) WITH (" + kafka.options(topic)
                + ", 'format' = 'debezium-json'); INSERT INTO t SELECT SUM(v) FROM s GROUP BY k");
        add("('a', 1), ('a', 2)");

        assertThat(kafka.committed(topic))
                .map(ConsumerRecord::value)
                .containsExactly(
                        "{\"before\":null,\"after\":{\"n\":1},\"op\":\"c\"}",
                        "{\"before\":{\"n\":1},\"after\":null,\"op\":\"d\"}",
                        "{\"before\":null,\"after\":{\"n\":3},\"op\":\"c\"}");
    }

    @Test
    void whatKafkaOrTheFormatWouldRefuseIsSetAside() {
        TestKafka.await(kafka.admin()
                .createTopics(List.of(new NewTopic("small", 1, (short) 1).configs(Map.of("max.message.bytes", "2000"))))
                .all());
        kafka.awaitLeaders("small", 1);
        weir.run("CREATE TABLE t (m MAP<STRING, STRING>, `timestamp` TIMESTAMP_LTZ(3) METADATA) WITH ("
                + kafka.options("small") + """
                , 'format' = 'json');
                INSERT INTO t SELECT MAP[k, REPEAT('x', ABS(v))], TO_TIMESTAMP_LTZ(v, 3) FROM s""");
        add("('a', 1), ('large', 3000), (NULL, 1), ('before 1970', -1), ('b', 2)");

        assertThat(kafka.committed("small"))
                .map(ConsumerRecord::value)
                .containsExactly("{\"m\":{\"a\":\"x\"}}", "{\"m\":{\"b\":\"xx\"}}");
        assertThat(
                        weir.run(
                                "SELECT reason FROM weir.rejected_rows ORDER BY id; SELECT rows_rejected, rows_written FROM weir.status"))
                .containsSubsequence("Kafka allows 2000", "null keys", "Invalid timestamp: -1", "3,2");
    }

    @Test
    void metadataColumnsChooseTheTopicTheHeadersAndTheTime() {
        String other = kafka.topic(1);
        weir.run("""
                CREATE TABLE t (topic STRING METADATA, k STRING, `at` TIMESTAMP(3) METADATA FROM 'timestamp', `offset` BIGINT METADATA VIRTUAL,
                  headers MAP<STRING, BYTES> METADATA, v INT, twice AS v * 2)
                WITH (%s, 'format' = 'json', 'key.format' = 'raw', 'key.fields' = 'k', 'sink.partitioner' = 'fixed');
                INSERT INTO t SELECT IF(v = 1, '%s', '%s'), k, ts, MAP['h', x'01'], v FROM s""".formatted(kafka.options(topic + ";" + other), topic, other));
        add("('a', 1), ('b', 2)");

        assertThat(messages()).containsExactly("a {\"k\":\"a\",\"v\":1}");
        ConsumerRecord<String, String> second = kafka.committed(other).get(0);
        assertThat(Instant.ofEpochMilli(second.timestamp())).hasToString("2026-03-02T00:00:00Z");
        assertThat(second.headers().lastHeader("h").value()).containsExactly(1);
    }

    @Test
    void anInsertThatEndsIsOneTransaction() {
        weir.run("CREATE TABLE t (k STRING) WITH (" + kafka.options(topic)
                + ", 'format' = 'raw', 'properties.max.request.size' = '1000')");

        assertThatThrownBy(() -> weir.run("INSERT INTO t VALUES ('a'), (REPEAT('x', 2000))"))
                .hasMessageContaining("Kafka allows 1000");
        weir.run("INSERT INTO t VALUES ('b'), ('c')");
        assertThat(messages()).containsExactly("null b", "null c");
    }

    @Test
    void withoutTransactionsItIsRefusedUntilRepeatsAreAccepted() {
        for (String obstacle : List.of("'properties.acks' = '1'", "'properties.transaction.timeout.ms' = '3600000'")) {
            String table = "CREATE TEMPORARY TABLE t (k STRING) WITH (" + kafka.options(topic) + ", 'format' = 'raw', "
                    + obstacle;
            assertThatThrownBy(() -> weir.run(table + "); INSERT INTO t SELECT k FROM s"))
                    .hasMessageContaining("needs Kafka's transactions")
                    .hasStackTraceContaining("'sink.delivery-guarantee' = 'at-least-once'");
            weir.run(table + ", 'sink.delivery-guarantee' = 'at-least-once'); INSERT INTO t VALUES ('a')");
        }
        assertThat(messages()).containsExactly("null a", "null a");
    }

    @Test
    void aCommitThatKafkaHasForgottenIsNotMadeAgainUnasked() {
        weir.run("CREATE TABLE t (k STRING) WITH (" + kafka.options(topic) + """
                , 'format' = 'raw');
                INSERT INTO t SELECT k FROM s;
                ALTER TABLE weir.jobs ADD CONSTRAINT obstacle CHECK (name <> 't' OR rows_written = 0) NOT VALID""");
        try {
            assertThatThrownBy(() -> add("('a', 1)")).hasMessageContaining("obstacle");
        } finally {
            weir.run("ALTER TABLE weir.jobs DROP CONSTRAINT obstacle");
        }
        String group = weir.run("SELECT 'weir-' || delivery_id FROM weir.jobs WHERE kind = 'insert'")
                .lines()
                .toList()
                .get(1);
        TestKafka.await(kafka.admin().deleteConsumerGroups(List.of(group)).all());
        weir.run("UPDATE weir.job_signals SET delivering_at = delivering_at - interval '8 days'");

        assertThatThrownBy(() -> weir.run("ALTER MATERIALIZED TABLE t RESUME"))
                .hasMessageContaining("can no longer tell");
        assertThat(messages()).containsExactly("null a");
        weir.run("ALTER MATERIALIZED TABLE t RESUME; CALL weir.flush('t')");
        assertThat(messages()).containsExactly("null a", "null a");
    }

    @Test
    void aMissingTopicIsNamed() {
        weir.run("CREATE TABLE t (k STRING) WITH (" + kafka.options("nowhere")
                + ", 'format' = 'raw', 'properties.max.block.ms' = '1500')");

        assertThatThrownBy(() -> weir.run("INSERT INTO t SELECT k FROM s"))
                .hasMessageContaining("Kafka has no topic \"nowhere\"");
    }

    private void add(String rows) {
        weir.run("INSERT INTO s SELECT k, v, '2026-03-02' FROM (VALUES " + rows + ") r (k, v); CALL weir.flush('t')");
    }

    private List<String> messages() {
        return kafka.committed(topic).stream()
                .map(message -> message.key() + " " + message.value())
                .toList();
    }
}
