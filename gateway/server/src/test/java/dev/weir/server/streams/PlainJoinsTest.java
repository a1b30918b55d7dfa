package dev.weir.server.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.server.testing.TestWeir;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Live tables that join ordinary tables, which gain rows while they run, against the same queries in PostgreSQL. */
class PlainJoinsTest {
    private static final TestWeir WEIR = TestWeir.shared();
    private static final String TUMBLE = "TUMBLE(TABLE s, DESCRIPTOR(ts), INTERVAL '1' MINUTE)";
    private static final String HOP = "HOP(TABLE s, DESCRIPTOR(ts), INTERVAL '1' MINUTE, INTERVAL '2' MINUTE)";
    private static final String TUMBLE_OF_JOIN = "TUMBLE(TABLE named, DESCRIPTOR(ts), INTERVAL '1' MINUTE)";
    private static final String COUNTS = "(SELECT window_start, window_end, k, COUNT(*) AS n FROM " + TUMBLE
            + " AS s GROUP BY window_start, window_end, k)";

    private final Random random = new Random(7);
    private int ids;

    @BeforeEach
    void declare() {
        var postgres = WEIR.database().address();
        WEIR.run("""
                CREATE TABLE s (id INT, k INT, big BIGINT, code STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '1' HOUR);
                CREATE TABLE d (k int, big bigint, code varchar(5), name text, region int, opened timestamp, window_note text);
                CREATE TABLE r (region smallint PRIMARY KEY, title text);
                CREATE VIEW sizes AS SELECT k, count(*) AS size FROM d GROUP BY k;
                CREATE VIEW named AS SELECT s.`id`, s.ts, d.name FROM s JOIN d ON d.k = s.k;
                CREATE VIEW plain_named AS SELECT s.id, s.ts, d.name FROM s JOIN d ON d.k = s.k;
                CREATE TABLE remote (k INT, name STRING, region INT)
                WITH ('connector' = 'jdbc', 'url' = '%s', 'table-name' = 'd', 'username' = '%s', 'password' = '%s');
                """.formatted(postgres.url(), postgres.user(), postgres.password()));
        grow(0);
    }

    @AfterEach
    void drop() {
        WEIR.dropEverything();
    }

    @Test
    void rowsMeetTheTableAsItIsWhenTheyArrive() {
        List<String> joins = List.of(
                "s JOIN d ON d.k = s.k",
                "d JOIN s ON s.k = d.k AND d.region > 0",
                "s LEFT JOIN d ON d.k = s.k AND d.region <> 1 AND s.id > 5",
                "d RIGHT JOIN s ON d.k = s.k",
                "s JOIN d USING (k)",
                "s JOIN d ON d.k = s.big",
                "s LEFT JOIN d ON d.big = s.k",
                "s JOIN d ON d.code = s.code",
                "s JOIN d ON d.k = s.k AND d.big + 0 = s.big AND d.region * 1 + 0 = s.k",
                "s JOIN d ON d.k = s.k AND d.k = s.big AND d.region = s.k",
                "s JOIN d ON d.k = s.k AND d.code IS NOT DISTINCT FROM s.code",
                "s JOIN d ON d.k = s.k AND d.opened <= s.ts",
                "s JOIN d ON d.k = s.k WHERE s.k = 11",
                "s LEFT JOIN d ON d.k = s.k WHERE d.k IS NULL",
                "s LEFT JOIN (SELECT k, COALESCE(name, '?') || '!' AS name FROM d WHERE region < 2) AS d ON d.k = s.k",
                "r, d, s WHERE r.region = d.region AND d.k = s.k AND r.title <> 'r1'",
                "s, r, d WHERE r.region = d.region AND d.k = s.k",
                "s JOIN (SELECT d.k, r.title AS name FROM d JOIN r ON r.region = d.region) AS d ON d.k = s.k",
                "s LEFT JOIN d ON d.k = s.k LEFT JOIN r ON r.region = d.region WHERE r.title IS DISTINCT FROM 'r0'",
                "s JOIN sizes ON sizes.k = s.k JOIN d ON d.k = s.k AND size > 1",
                "s JOIN remote AS d ON d.k = s.big",
                "s LEFT JOIN remote AS d ON d.k = s.k AND d.region = 1",
                "remote AS d JOIN s ON d.k = s.k WHERE d.k = 11",
                "s JOIN d ON d.k = s.k JOIN s AS later ON later.id = s.id + 1"
                        + " AND later.ts BETWEEN s.ts - INTERVAL '1' MINUTE AND s.ts + INTERVAL '1' MINUTE");
        String query = IntStream.range(0, joins.size())
                .mapToObj(i -> "SELECT %d AS way, s.id, d.name FROM %s".formatted(i, joins.get(i)))
                .collect(Collectors.joining("\nUNION ALL "));
        WEIR.run("CREATE MATERIALIZED TABLE t AS " + query + "; CALL weir.flush('t')");
        grow(1);
        WEIR.run("ALTER MATERIALIZED TABLE t SUSPEND; ALTER MATERIALIZED TABLE t RESUME; CALL weir.flush('t')");

        assertThat(rows("TABLE t")).isEqualTo(rows(inPostgres(query)));
        assertThat(rows("SELECT DISTINCT way FROM t")).hasSize(joins.size());
    }

    @Test
    void windowsStayWindows() {
        String byName = "SELECT window_start, d.name, COUNT(*) AS n FROM %s GROUP BY window_start, window_end, d.name";
        List<String> queries = List.of(
                byName.formatted(TUMBLE + " AS s JOIN d ON d.k = s.big"),
                byName.formatted(TUMBLE_OF_JOIN + " AS d"),
                byName.formatted("r JOIN d ON r.region = d.region JOIN " + HOP + " AS s ON d.k = s.k WHERE s.id > 3"),
                byName.formatted(HOP + " AS s JOIN d ON d.k = s.k AND d.opened <= window_start"),
                byName.formatted(HOP + " AS s LEFT JOIN d ON d.k = s.k AND d.opened <= window_start"),
                "SELECT window_start, k, n, name FROM " + COUNTS
                        + " AS s JOIN (SELECT k AS dk, name FROM d) AS d ON dk = k",
                "SELECT window_start, region, SUM(n) AS n FROM " + COUNTS
                        + " AS s JOIN d ON d.k = s.k GROUP BY window_start, window_end, region");
        for (int i = 0; i < queries.size(); i++) {
            WEIR.run("CREATE MATERIALIZED TABLE t%1$d AS %2$s; CALL weir.flush('t%1$d')".formatted(i, queries.get(i)));
        }
        grow(1);
        var softly = new SoftAssertions();
        for (int i = 0; i < queries.size(); i++) {
            WEIR.run("CALL weir.advance('t%d', '2026-03-03')".formatted(i));
            softly.assertThat(rows("TABLE t" + i)).as(queries.get(i)).isEqualTo(rows(inPostgres(queries.get(i))));
        }
        // A late row counts only after a REFRESH, which also sees the table as it is now.
        WEIR.run("""
                INSERT INTO s VALUES (999, 1, 1, 'c1', '2026-03-02 00:02:30');
                UPDATE d SET name = upper(name), region = 0 WHERE k = 2""");
        for (int i = 0; i < queries.size(); i++) {
            WEIR.run("CALL weir.flush('t%d')".formatted(i));
            softly.assertThat(rows("SELECT DISTINCT data ->> 'id' FROM weir.late_rows WHERE name = 't%d'".formatted(i)))
                    .as(queries.get(i))
                    .containsExactly("999");
            WEIR.run("ALTER MATERIALIZED TABLE t%d REFRESH".formatted(i));
            softly.assertThat(rows("TABLE t" + i)).as(queries.get(i)).isEqualTo(rows(inPostgres(queries.get(i))));
        }
        softly.assertAll();
    }

    @Test
    void aSelectScansTheTableUnlessItNeedsEventTime() {
        String windowed = "SELECT window_start, name, COUNT(*) FROM " + TUMBLE_OF_JOIN
                + " AS w GROUP BY window_start, window_end, name";

        assertThat(rows(windowed)).isEqualTo(rows(inPostgres(windowed)));
        assertThat(WEIR.run("EXPLAIN SELECT * FROM named")).doesNotContain("LookupJoin");
        assertThat(WEIR.run("EXPLAIN CREATE MATERIALIZED TABLE t AS SELECT * FROM named"))
                .contains("LookupJoin");
    }

    @Test
    void aLiveInsertLooksRowsUpForAViewOfAStream() {
        var postgres = WEIR.database().address();
        WEIR.run("""
                CREATE TABLE copied (id int, name text);
                CREATE TABLE target (id INT, name STRING)
                WITH ('connector' = 'jdbc', 'url' = '%s', 'table-name' = 'copied', 'username' = '%s', 'password' = '%s');
                INSERT INTO target SELECT id, name FROM plain_named;
                CALL weir.flush('target')""".formatted(postgres.url(), postgres.user(), postgres.password()));
        grow(1);
        WEIR.run("CALL weir.flush('target')");

        assertThat(rows("TABLE copied")).isEqualTo(rows("SELECT id, name FROM plain_named"));
    }

    @Test
    void aJdbcTableIsAnOrdinaryTable() {
        assertThatThrownBy(
                        () -> WEIR.run("CREATE MATERIALIZED TABLE t AS SELECT k FROM s UNION ALL SELECT k FROM remote"))
                .hasMessageContaining("would read the table \"remote\" just once");
        assertThatThrownBy(() -> WEIR.run("INSERT INTO remote SELECT k, code, id FROM s WHERE k IN (SELECT k FROM d)"))
                .hasMessageContaining("would read the table \"d\" just once");
        assertThatThrownBy(() ->
                        WEIR.run("CREATE MATERIALIZED TABLE t FRESHNESS = INTERVAL '1' SECOND AS SELECT k FROM remote"))
                .hasMessageContaining("FRESHNESS can't be kept");
    }

    /** Adds ten keys to the table, and then rows of the stream, whose keys are either there by now or never will be. */
    private void grow(int round) {
        WEIR.run("""
                INSERT INTO r SELECT n, 'r' || n FROM generate_series(%1$d * 3, %1$d * 3 + 2) n;
                INSERT INTO d SELECT k, k, nullif('c' || k, 'c3'), nullif('n' || k %% 7, 'n4'), k %% 3 + copy * %1$d * 3,
                    timestamp '2026-03-02' + k %% 4 * interval '1 min'
                FROM generate_series(%1$d * 10, %1$d * 10 + 9) k, generate_series(0, k %% 2) copy""".formatted(round));
        WEIR.run(IntStream.range(0, 150)
                .mapToObj(i -> {
                    int k = random.nextInt(round * 10 + 12) - 2;
                    return "(%d, nullif(%d, -1), %d, nullif('c%d', 'c3'), timestamp '2026-03-02' + %d * interval '1 s')"
                            .formatted(ids++, k, k + (random.nextInt(8) == 0 ? 1L << 32 : 0), k, random.nextInt(240));
                })
                .collect(Collectors.joining(", ", "INSERT INTO s VALUES ", "")));
    }

    private static String inPostgres(String query) {
        String windows =
                "(SELECT rows.*, window_start, window_start + %2$d * interval '1 min' AS window_end FROM %1$s rows,"
                        + " generate_series(date_trunc('minute', ts) - (%2$d - 1) * interval '1 min', ts, '1 min') window_start)";
        return query.replace(TUMBLE, windows.formatted("s", 1))
                .replace(HOP, windows.formatted("s", 2))
                .replace(TUMBLE_OF_JOIN, windows.formatted("plain_named", 1))
                .replace("remote AS d", "d");
    }

    private static List<String> rows(String query) {
        return WEIR.run(query).lines().skip(1).sorted().toList();
    }
}
