package dev.weir.server.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestKafka;
import dev.weir.server.testing.TestWeir;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Whatever a query updates or withdraws, a keyed table and a keyed topic end up with what PostgreSQL computes. */
class KeyedTargetPropertyTest {
    private static final long SEED = Long.getLong("targets.seed", 1);
    private static final int ROUNDS = 4;
    private static final int ROWS = 60;

    private final TestWeir weir = TestWeir.shared();
    private final TestKafka kafka = TestKafka.shared();

    @AfterEach
    void dropWhatItMade() {
        weir.dropEverything();
    }

    @Test
    void windowsThatLateRowsCorrect() {
        compare(
                "w, k",
                """
                SELECT window_end, k, SUM(v) FROM TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' MINUTE)
                GROUP BY window_start, window_end, k HAVING SUM(v) > 0""",
                "SELECT date_trunc('minute', ts) + '1 min', k, sum(v) FROM s GROUP BY 1, 2 HAVING sum(v) > 0");
    }

    @Test
    void sessionsThatLateRowsJoin() {
        compare("w, k", """
                SELECT window_start, k, SUM(v) FROM SESSION(TABLE s PARTITION BY k, DESCRIPTOR(ts), INTERVAL '10' SECOND)
                GROUP BY window_start, window_end, k""", """
                SELECT min(ts), k, sum(v) FROM (
                  SELECT *, count(*) FILTER (WHERE gap > '10 s') OVER (PARTITION BY k ORDER BY ts) AS run
                  FROM (SELECT k, v, ts, ts - lag(ts) OVER (PARTITION BY k ORDER BY ts) AS gap FROM s) a) b
                GROUP BY k, run""");
    }

    @Test
    void groupsUnderAWiderKeyThanTheirOwn() {
        String query = "SELECT MAX(ts), k, SUM(v) FROM s GROUP BY k HAVING SUM(v) <> 0";
        compare("k, n", query, query);
    }

    @Test
    void ranks() {
        String query =
                "SELECT ts, k, r FROM (SELECT ts, k, ROW_NUMBER() OVER (PARTITION BY k ORDER BY v, ts DESC) AS r FROM s) a WHERE r <= 3";
        compare("k, n", query, query);
    }

    private void compare(String key, String query, String inPostgres) {
        String topic = kafka.topic(2);
        String columns = "(w TIMESTAMP(3), k STRING, n INT, PRIMARY KEY (" + key + ") NOT ENFORCED)";
        weir.run("""
                SET 'parallelism.default' = '2';
                CREATE TABLE s (k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                CREATE TABLE stored (w timestamp, k text, n int, PRIMARY KEY (%1$s));
                CREATE TABLE to_table %2$s WITH (%3$s, 'table-name' = 'stored', 'allowed-lateness' = '1 h');
                CREATE TABLE to_topic %2$s WITH (%4$s, 'key.format' = 'csv', 'value.format' = 'csv', 'allowed-lateness' = '1 h');
                INSERT INTO to_table %5$s;
                INSERT INTO to_topic %5$s""".formatted(
                key, columns, weir.jdbcOptions(), kafka.options(topic).replace("'kafka'", "'upsert-kafka'"), query));

        Random random = new Random(SEED);
        for (int round = 0; round < ROUNDS; round++) {
            weir.run(
                    IntStream.range(0, ROWS)
                                    .mapToObj(i -> "('k%d', %d, timestamp '2026-03-02' + '%d s')"
                                            .formatted(random.nextInt(4), random.nextInt(5) - 2, random.nextInt(600)))
                                    .collect(Collectors.joining(", ", "INSERT INTO s VALUES ", ";"))
                            + "CALL weir.advance('to_table', '2026-03-02 00:20'); CALL weir.advance('to_topic', '2026-03-02 00:20')");

            List<String> expected = weir.run(inPostgres).lines().skip(1).toList();
            assertThat(expected).isNotEmpty();
            assertThat(weir.run("TABLE stored").lines().skip(1))
                    .as("the table, seed %d", SEED)
                    .containsExactlyInAnyOrderElementsOf(expected);
            Map<String, String> latest = new HashMap<>();
            kafka.committed(topic)
                    .forEach(message -> latest.compute(message.key(), (same, earlier) -> message.value()));
            assertThat(latest.values())
                    .as("the topic, seed %d", SEED)
                    .map(row -> row.replace("\"", ""))
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }
}
