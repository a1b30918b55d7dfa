package dev.weir.server.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.planner.analyze.SupportedNodes;
import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds each plan node on the list to the promise, in a live table that is flushed, restored and advanced. The rows
 * straddle 1970. One is too late, one makes a division fail, and two add up to more than an {@code INT} holds.
 */
class ListedNodesTest {
    /**
     * In a query, {@code {v}} is a divisor, which in PostgreSQL is NULL where Weir sets the row aside.
     *
     * @param node as a stored plan names it
     * @param inPostgres null where it is the same text
     */
    private record Entry(
            String node,
            int late,
            int rejected,
            String query,
            @Nullable String inPostgres) {
        Entry(String node, int late, int rejected, String query) {
            this(node, late, rejected, query, null);
        }

        String table() {
            return "t" + ENTRIES.indexOf(this);
        }

        @Override
        public String toString() {
            return node;
        }
    }

    private static final TestWeir WEIR = TestWeir.shared();
    private static final String WINDOWS = "TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)";
    private static final String PER_WINDOW = "PARTITION BY window_start, window_end";
    private static final String SAME_WINDOW = "l.window_start = r.window_start AND l.window_end = r.window_end";
    private static final String LAST_ROWS =
            "SELECT id, k, v, ts FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts DESC) AS n FROM s) t WHERE n = 1";
    private static final int ROWS = 8;

    private static final List<Entry> ENTRIES = List.of(
            new Entry("table-source-scan", 0, 0, "SELECT id, ts FROM s"),
            new Entry("calc", 0, 1, "SELECT id FROM s WHERE 100 / {v} > 1"),
            new Entry("values", 0, 0, "SELECT COUNT(*) AS n, MAX(ts) AS latest FROM s WHERE k = 'nobody'"),
            new Entry("union", 0, 1, "SELECT id FROM s WHERE 100 / {v} > 9 UNION ALL SELECT v FROM s"),
            new Entry("exchange", 0, 0, "SELECT DISTINCT k FROM s"),
            new Entry("group-aggregate", 0, 0, "SELECT k, SUM(v) AS total, MIN(ts) AS since FROM s GROUP BY k"),
            new Entry(
                    "expand",
                    1,
                    0,
                    "SELECT window_start, k, GROUPING(k) AS g, SUM(v) AS total FROM " + WINDOWS
                            + " w GROUP BY window_start, window_end, ROLLUP (k)"),
            new Entry(
                    "correlate",
                    0,
                    1,
                    "SELECT id, n FROM s CROSS JOIN UNNEST(ARRAY[100 / {v}]) AS u (n) WHERE n IS NOT NULL"),
            new Entry(
                    "window-aggregate",
                    1,
                    1,
                    "SELECT window_start, SUM(v) AS total FROM " + WINDOWS
                            + " w WHERE 1 / {v} >= 0 GROUP BY window_start, window_end"),
            new Entry(
                    "group-window-aggregate",
                    1,
                    0,
                    "SELECT TUMBLE_START(ts, INTERVAL '10' SECOND) AS w, SUM(v) AS total FROM s GROUP BY TUMBLE(ts, INTERVAL '10' SECOND)",
                    "SELECT window_start AS w, SUM(v) AS total FROM " + WINDOWS + " w GROUP BY 1"),
            new Entry(
                    "window-table-function",
                    1,
                    0,
                    "SELECT id, window_start FROM SESSION(TABLE s, DESCRIPTOR(ts), INTERVAL '10' SECOND)",
                    "SELECT id, (SELECT max(ts) FROM s f WHERE f.ts <= s.ts AND f.id IN (1, 4)) AS window_start FROM s"),
            new Entry(
                    "window-rank",
                    1,
                    0,
                    "SELECT window_start, id FROM (SELECT *, ROW_NUMBER() OVER (" + PER_WINDOW
                            + " ORDER BY v DESC) AS n FROM " + WINDOWS + " w) t WHERE n = 1"),
            new Entry(
                    "window-deduplicate",
                    1,
                    0,
                    "SELECT window_start, id FROM (SELECT *, ROW_NUMBER() OVER (" + PER_WINDOW
                            + " ORDER BY ts) AS n FROM " + WINDOWS + " w) t WHERE n = 1"),
            new Entry(
                    "window-join",
                    1,
                    1,
                    "SELECT l.id, r.id AS other FROM " + WINDOWS + " l LEFT JOIN " + WINDOWS
                            + " r ON l.k = r.k AND l.v / {r.v} = 1 AND " + SAME_WINDOW),
            new Entry(
                    "rank",
                    0,
                    0,
                    "SELECT k, n, id FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY v DESC, id) AS n FROM s) t WHERE n <= 2"),
            new Entry(
                    "sort-limit",
                    0,
                    0,
                    "SELECT * FROM (SELECT k, SUM(v) AS total FROM s GROUP BY k) t ORDER BY total LIMIT 1"),
            new Entry("limit", 0, 0, "SELECT id FROM s LIMIT 6", "SELECT id FROM s ORDER BY id LIMIT 6"),
            new Entry("deduplicate", 0, 0, LAST_ROWS),
            new Entry("deduplicate", 1, 0, LAST_ROWS.replace(" DESC", "")),
            new Entry(
                    "temporal-sort",
                    1,
                    0,
                    "SELECT id + 1 AS n FROM in_order WHERE id > 0",
                    "SELECT id + 1 AS n FROM s"),
            new Entry(
                    "over-aggregate",
                    1,
                    0,
                    "SELECT id, SUM(v) OVER (PARTITION BY k ORDER BY ts RANGE BETWEEN INTERVAL '15' SECOND PRECEDING AND CURRENT ROW) AS total FROM s"),
            new Entry(
                    "process-table-function",
                    1,
                    0,
                    "SELECT id FROM DEDUPLICATE(TABLE s PARTITION BY v, INTERVAL '1' MINUTE, DESCRIPTOR(ts))",
                    "SELECT min(id) AS id FROM s GROUP BY v"),
            new Entry("match", 1, 2, """
                    SELECT id, twice FROM s MATCH_RECOGNIZE (PARTITION BY k ORDER BY ts MEASURES b.id AS id, b.v * 2 AS twice
                      AFTER MATCH SKIP TO NEXT ROW PATTERN (a b) DEFINE b AS b.v / a.v >= 0)""", """
                    SELECT id, v * 2 AS twice FROM (SELECT *, lag(v) OVER (PARTITION BY k ORDER BY ts) AS before FROM s) t
                    WHERE before > 0 AND v < 1000"""),
            new Entry(
                    "join",
                    0,
                    1,
                    "SELECT l.id, COUNT(r.id) AS n FROM s l LEFT JOIN s r ON l.id = r.id AND l.v / {r.v} = 1 GROUP BY l.id"),
            new Entry(
                    "interval-join",
                    1,
                    2,
                    "SELECT l.id, r.id AS other FROM s l FULL JOIN s r ON l.k = r.k AND l.v / {r.v} = 1 AND r.ts BETWEEN l.ts AND l.ts + INTERVAL '10' SECOND"),
            new Entry(
                    "temporal-join",
                    1,
                    1,
                    "SELECT l.id, r.id AS other FROM s l LEFT JOIN last_rows FOR SYSTEM_TIME AS OF l.ts r ON l.k = r.k AND l.v / r.v = 1",
                    "SELECT id, CASE WHEN v <> 0 THEN id END AS other FROM s"),
            new Entry("lookup-join", 0, 1, "SELECT id, d.n FROM s LEFT JOIN d ON d.k = s.k AND d.n / {s.v} = 1"),
            new Entry(
                    "changelog-normalize",
                    0,
                    0,
                    "SELECT s.k, SUM(v * n) AS total FROM s JOIN changes c ON c.k = s.k WHERE v < 1000 GROUP BY s.k"),
            new Entry(
                    "temporal-join",
                    1,
                    0,
                    "SELECT id, n FROM s JOIN changes FOR SYSTEM_TIME AS OF s.ts c ON c.k = s.k",
                    "SELECT id, n FROM s JOIN changes c ON c.k = s.k"));

    static List<Entry> entries() {
        return ENTRIES;
    }

    @BeforeAll
    static void run(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("changes.json"), """
                {"op": "c", "after": {"k": "a", "n": 1, "ts": "1969-12-31 23:00:00"}}
                {"op": "u", "before": {"k": "a", "n": 1, "ts": "1969-12-31 23:00:00"}, "after": {"k": "a", "n": 2, "ts": "1969-12-31 23:01:00"}}
                {"op": "c", "after": {"k": "z", "n": 3, "ts": "1970-01-01 01:00:00"}}
                """);
        WEIR.run("""
                CREATE TABLE s (id INT, k STRING, v INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                CREATE VIEW last_rows AS %s;
                CREATE VIEW in_order AS SELECT `id`, ts FROM s ORDER BY ts;
                CREATE TABLE d AS SELECT 'a' AS k, 10 AS n;
                CREATE TABLE changes (k STRING, n INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts, PRIMARY KEY (k) NOT ENFORCED)
                WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'debezium-json', 'source.monitor-interval' = '1 s');
                """.formatted(LAST_ROWS.replaceFirst("id", "`id`"), folder));
        each(entry -> "CREATE MATERIALIZED TABLE %s AS %s"
                .formatted(entry.table(), entry.query().replaceAll("[{}]", "")));
        insert("(1, 'a', 10, -25), (2, 'a', 0, -15), (3, 'b', 5, -12), (4, 'a', 2000000000, -1)");
        each(entry -> "CALL weir.flush('%1$s'); ALTER MATERIALIZED TABLE %1$s SUSPEND".formatted(entry.table()));
        insert("(5, 'a', 2000000000, 0), (6, 'b', 20, 3), (7, 'a', 4, 12), (8, 'b', 7, -60)");
        each(entry -> "ALTER MATERIALIZED TABLE %1$s RESUME; CALL weir.advance('%1$s', '1970-01-02')"
                .formatted(entry.table()));
    }

    private static void each(Function<Entry, String> script) {
        ENTRIES.parallelStream().map(script).forEach(WEIR::run);
    }

    private static void insert(String rows) {
        WEIR.run("INSERT INTO s SELECT id, k, v, timestamp 'epoch' + make_interval(secs => at) FROM (VALUES " + rows
                + ") r (id, k, v, at)");
    }

    @Test
    void everyListedNodeHasAnEntry() {
        assertThat(ENTRIES.stream().map(Entry::node).distinct())
                .containsExactlyInAnyOrderElementsOf(SupportedNodes.names());
    }

    @ParameterizedTest
    @MethodSource("entries")
    void keepsThePromise(Entry entry) {
        String name = "'" + entry.table() + "'";
        assertThat(WEIR.run("SELECT stored_plan FROM weir.jobs WHERE result = " + name + "::regclass"))
                .contains("stream-exec-" + entry.node() + "_");
        String expected = """
                WITH s AS (SELECT * FROM public.s WHERE id::text NOT IN (SELECT data ->> 'id' FROM weir.late_rows WHERE name = %s)),
                  changes (k, n) AS (VALUES ('a', 2))
                %s""".formatted(name, Objects.requireNonNullElse(entry.inPostgres(), entry.query()))
                .replace(
                        WINDOWS,
                        "(SELECT *, b AS window_start, b AS window_end FROM s, date_bin('10 s', ts, 'epoch') b)")
                .replaceAll("\\{(.*?)}", "NULLIF($1, 0)");
        assertThat(WEIR.run("SELECT * FROM " + entry.table()).lines())
                .hasSizeGreaterThan(1)
                .containsExactlyInAnyOrderElementsOf(WEIR.run(expected).lines().toList());
        int read = ROWS + (entry.query().contains("changes") ? 3 : 0);
        assertThat(WEIR.run(
                        "SELECT state, rows_in, rows_too_late, rows_rejected FROM weir.status WHERE name = " + name))
                .endsWith("\nrunning,%d,%d,%d\n".formatted(read, entry.late(), entry.rejected()));
    }

    @AfterAll
    static void dropWhatItMade() {
        WEIR.dropEverything();
    }
}
