package dev.weir.planner.statement;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.planner.operations.PlannerQueryOperation;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A job is planned from its query's expanded text, which must therefore mean what the user wrote. */
class ExpandedQueryTest {
    private static TableEnvironmentInternal environment;

    public static final class Twice extends ScalarFunction {
        private static final long serialVersionUID = 1L;

        public Integer eval(Integer value) {
            return 2 * value;
        }
    }

    @BeforeAll
    static void declare() {
        environment = (TableEnvironmentInternal) TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        environment.executeSql("""
                CREATE TABLE t (k STRING, v INT, `a``b; c` INT, r ROW<x INT, y ROW<z STRING>>, tags ARRAY<STRING>,
                    m MAP<STRING, INT>, ts TIMESTAMP(3), p AS PROCTIME(), WATERMARK FOR ts AS ts)
                WITH ('connector' = 'datagen')""");
        environment.createFunction("twice", Twice.class);
        environment.executeSql("CREATE DATABASE elsewhere");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM t",
                "SELECT window_start, COUNT(*) FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '10' SECOND, INTERVAL '5' SECOND)) GROUP BY window_start, window_end",
                "SELECT * FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' DAY, INTERVAL '-8' HOUR))",
                "SELECT * FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' DAY, INTERVAL -'8' HOUR))",
                "SELECT * FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '10' MINUTES)",
                "SELECT * FROM TABLE(HOP(TABLE t, DESCRIPTOR(ts), INTERVAL '1' HOUR, INTERVAL '120' HOUR(3), INTERVAL '0.5' SECOND))",
                "SELECT * FROM TABLE(HOP(DATA => TABLE t, TIMECOL => DESCRIPTOR(ts), SIZE => INTERVAL '10' SECOND, SLIDE => INTERVAL '5' SECOND))",
                "SELECT * FROM TABLE(TUMBLE(DATA => TABLE t, TIMECOL => DESCRIPTOR(ts), SIZE => INTERVAL '10' SECOND, `OFFSET` => INTERVAL '5' SECOND))",
                "SELECT * FROM TABLE(CUMULATE((SELECT k, ts FROM t WHERE v > 0), DESCRIPTOR(ts), INTERVAL '1' HOUR, INTERVAL '1' DAY))",
                "SELECT k, window_start, COUNT(*) FROM TABLE(SESSION(TABLE t PARTITION BY k, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY k, window_start, window_end",
                "SELECT * FROM TABLE(SESSION(TABLE t PARTITION BY (k, v), DESCRIPTOR(ts), INTERVAL '10' SECOND))",
                "SELECT * FROM TABLE(SESSION(DATA => TABLE t PARTITION BY k, TIMECOL => DESCRIPTOR(ts), GAP => INTERVAL '10' SECOND))",
                "SELECT * FROM TABLE(SESSION((SELECT k, ts FROM t) PARTITION BY k, DESCRIPTOR(ts), INTERVAL '10' SECOND))",
                "SELECT * FROM TABLE(SESSION(TABLE t, DESCRIPTOR(ts), INTERVAL '10' SECOND))",
                "WITH f AS (SELECT k, ts FROM t) SELECT * FROM TABLE(TUMBLE(TABLE f, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) w",
                "WITH f (a, b) AS (SELECT k, ts FROM t), g AS (SELECT * FROM f) SELECT * FROM TABLE(SESSION(TABLE g PARTITION BY a, DESCRIPTOR(b), INTERVAL '1' MINUTE))",
                "SELECT k, TUMBLE_START(ts, INTERVAL '1' MINUTE), COUNT(*) FROM t GROUP BY k, TUMBLE(ts, INTERVAL '1' MINUTE)",
                "SELECT k, SESSION_END(ts, INTERVAL '1' MINUTE), COUNT(*) FROM t GROUP BY k, SESSION(ts, INTERVAL '1' MINUTE)",
                "SELECT k, GROUPING(k), COUNT(DISTINCT v) FILTER (WHERE v > 1) FROM t GROUP BY ROLLUP (k, v) HAVING SUM(v) > 2",
                "SELECT k, v, COUNT(*) FROM t GROUP BY GROUPING SETS ((k, v), (k), ())",
                "SELECT v + 1 AS v, COUNT(*) AS n FROM t GROUP BY v + 1 ORDER BY v DESC NULLS LAST, 2 LIMIT 3 OFFSET 1",
                "SELECT k, SUM(v) AS v FROM t GROUP BY k HAVING SUM(v) > 1 ORDER BY SUM(v)",
                "SELECT k AS v FROM t ORDER BY t.v",
                "SELECT k FROM t UNION ALL SELECT k FROM t ORDER BY k LIMIT 1",
                "(SELECT k FROM t UNION SELECT k FROM t) INTERSECT (SELECT k FROM t ORDER BY k LIMIT 2)",
                "SELECT SUM(v) OVER w, LAG(v) OVER (ORDER BY ts) FROM t WINDOW w AS (PARTITION BY k ORDER BY ts RANGE BETWEEN INTERVAL '10' SECOND PRECEDING AND CURRENT ROW)",
                "SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts DESC) AS n FROM t) WHERE n <= 3",
                "SELECT k FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts) = 1",
                "SELECT a.k, b.k FROM t a LEFT JOIN t FOR SYSTEM_TIME AS OF a.p AS b ON a.k = b.k",
                "SELECT * FROM (SELECT k, v FROM t) a FULL JOIN (SELECT k, ts FROM t) b USING (k)",
                "SELECT * FROM t a, t b WHERE a.ts BETWEEN b.ts - INTERVAL '1' HOUR AND b.ts",
                "SELECT k, tag FROM t CROSS JOIN UNNEST(tags) AS u (tag)",
                "SELECT k, tag, n FROM t CROSS JOIN UNNEST(tags) WITH ORDINALITY AS u (tag, n)",
                "SELECT k FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE b.v = a.v) AND k NOT IN ('a', 'b')",
                "SELECT `a``b; c`, r.y.z, t.r.x, tags[1], m['a'], r.* FROM t",
                "SELECT 'it''s', 'a\\b', 'Hà Nội \\ 😀', U&'\\0041', 'line\nbreak', x'00ff', '', '${x}' FROM t",
                "SELECT 1.50, 1e0, 1.0E-3, -1, - -v, 1234567890123.5, 0.00000001, v - (v - 1), v / (v * 2) FROM t",
                "SELECT CAST(v AS STRING), TRY_CAST(k AS DECIMAL(10, 2)), CAST(ts AS TIMESTAMP_LTZ(3)), CAST(NULL AS MAP<STRING, ARRAY<INT>>), CAST(r AS ROW<a BIGINT, b ROW<c STRING>>), CAST(k AS BYTES) FROM t",
                "SELECT CASE k WHEN 'a' THEN 1 END, COALESCE(k, 'x'), NULLIF(v, 0), IF(v > 0, 1, 2), IFNULL(v, 0), (v > 1) IS NOT TRUE, NOT (k LIKE 'a!%' ESCAPE '!'), k IS DISTINCT FROM 'a' FROM t",
                "SELECT EXTRACT(HOUR FROM ts), HOUR(ts), DAYOFWEEK(ts), FLOOR(ts TO MINUTE), CEIL(v), TIMESTAMPDIFF(SECOND, ts, ts), TIMESTAMPADD(DAY, 1, ts), DATE_FORMAT(ts, 'HH'), CURRENT_WATERMARK(ts) FROM t",
                "SELECT TIMESTAMP '2026-03-02 08:00:00.120', DATE '2026-03-02', TIME '08:00:00', INTERVAL '1 02:03' DAY TO MINUTE, CURRENT_TIMESTAMP, NOW(), PI, PROCTIME() FROM t",
                "SELECT TRIM(LEADING 'x' FROM k), TRIM(k), SUBSTRING(k FROM 1 FOR 2), POSITION('a' IN k), OVERLAY(k PLACING 'a' FROM 1), k || 'a', LEFT(k, 1), MOD(v, 2), v % 2 FROM t",
                "SELECT JSON_VALUE(k, '$.a' RETURNING INT DEFAULT 0 ON EMPTY), JSON_VALUE(k, '$.a'), JSON_QUERY(k, '$.a' WITH ARRAY WRAPPER), JSON_EXISTS(k, '$.a' TRUE ON ERROR), k IS JSON FROM t",
                "SELECT JSON_OBJECT('a' VALUE v, 'b' VALUE JSON_ARRAY(1, k) ABSENT ON NULL), JSON_OBJECT(), JSON_STRING(r) FROM t",
                "SELECT JSON_OBJECTAGG(KEY k VALUE v), JSON_ARRAYAGG(v), LISTAGG(DISTINCT k, ';'), ARRAY_AGG(v IGNORE NULLS), COLLECT(k), PERCENTILE(v, 0.5), LAST_VALUE(k) FROM t",
                "SELECT ARRAY[1, 2], MAP['a', 1], ROW(1, k), (v, k) IN ((1, 'a')) FROM t",
                "SELECT * FROM (VALUES (1, 'a'), (2, 'bb')) AS x (n, s)",
                "TABLE t",
                "SELECT * FROM t a JOIN default_database.t b ON a.k = b.k JOIN default_catalog.default_database.t c ON a.k = c.k",
                "/* first */ SELECT 'é😀\t', twice(v), default_database.TWICE(twice(v)) -- all\r\n\tFROM\r`t` -- last",
                "SELECT COALESCE((SELECT MAX(v) FROM t), NULLIF((SELECT MIN(twice(v)) FROM t), 0)), CASE (SELECT MAX(v) FROM t) WHEN 1 THEN 1 WHEN 2 THEN 2 END",
                "SELECT a.k FROM t a JOIN t /*+ OPTIONS('rows-per-second' = '7') */ FOR SYSTEM_TIME AS OF a.p AS b ON a.k = b.k",
                "WITH t AS (SELECT k FROM t) SELECT k FROM t",
                "VALUES (1, 'a'), (2, 'b')",
                "SELECT /*+ STATE_TTL('a' = '1d') */ a.k FROM t /*+ OPTIONS('rows-per-second' = '7', 'fields.k.length' = '3') */ a JOIN t b ON a.k = b.k",
                "SELECT * FROM t MATCH_RECOGNIZE (PARTITION BY k ORDER BY ts MEASURES FIRST(A.v) AS f, COUNT(B.v) AS n ONE ROW PER MATCH AFTER MATCH SKIP PAST LAST ROW PATTERN (A B{2,}? C) WITHIN INTERVAL '1' HOUR DEFINE B AS B.v > LAST(A.v), C AS C.v < 0)"
            })
    void meansTheSameInAnotherSchema(String sql) {
        environment.useDatabase("default_database");
        Statement.Query written = convert(sql);
        environment.useDatabase("elsewhere");
        Statement.Query stored = convert(written.expanded());

        assertThat(planOf(stored)).as(written.expanded()).isEqualTo(planOf(written));
        assertThat(stored.operation().getResolvedSchema())
                .isEqualTo(written.operation().getResolvedSchema());
    }

    private static Statement.Query convert(String sql) {
        return ((Statement.Select) new StatementParser(environment).parse(new SqlTokens(sql)))
                .query()
                .get();
    }

    private static String planOf(Statement.Query query) {
        HepPlanner tidy = new HepPlanner(
                HepProgram.builder().addRuleInstance(CoreRules.PROJECT_REMOVE).build());
        tidy.setRoot(((PlannerQueryOperation) query.operation()).getCalciteTree());
        return RelOptUtil.toString(tidy.findBestExp()).replaceAll("\\$cor\\d+", "\\$cor");
    }
}
