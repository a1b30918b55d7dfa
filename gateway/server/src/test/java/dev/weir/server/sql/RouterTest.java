package dev.weir.server.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RouterTest {
    private final Router router = new Router(new SomeNames());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE t (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)",
                "create temporary table t (a INT) with (/* c */ 'connector' = 'datagen')",
                "CREATE TABLE t (a AS b + 1, b INT) WITH ('connector' = 'datagen')",
                "CREATE TABLE t LIKE txns",
                "CREATE TABLE t AS SELECT * FROM clicks",
                "CREATE MATERIALIZED TABLE m AS SELECT 1",
                "ALTER MATERIALIZED TABLE m SUSPEND",
                "DROP MATERIALIZED TABLE IF EXISTS m",
                "DROP TABLE IF EXISTS plain, Txns",
                "DROP VIEW recent",
                "DROP FUNCTION haversine",
                "ALTER TABLE txns ADD c INT",
                "ALTER TABLE clicks DROP CONSTRAINT pk",
                "ALTER TABLE branch_5m RENAME TO other",
                "CREATE VIEW v AS SELECT * FROM recent",
                "CREATE FUNCTION f AS 'com.example.F' USING JAR 'f.jar'",
                "CREATE TEMPORARY SYSTEM FUNCTION f AS 'com.example.F'",
                "SELECT * FROM CLICKS",
                "SELECT * FROM plain p, public.clicks c",
                "SELECT * FROM plain JOIN other ON a = b, clicks",
                "SELECT * FROM (plain LEFT JOIN clicks USING (a))",
                "SELECT * FROM (clicks JOIN plain USING (a))",
                "SELECT * FROM shop.orders",
                "SELECT * FROM plain WHERE a IN (SELECT a FROM \"clicks\")",
                "WITH clicks AS (SELECT * FROM clicks) SELECT * FROM clicks",
                "(SELECT 1) UNION (TABLE clicks)",
                "SELECT * FROM mine",
                "SELECT * FROM TABLE(TUMBLE(TABLE txns, DESCRIPTOR(ts), INTERVAL '5' MINUTE))",
                "SELECT * FROM session(TABLE txns PARTITION BY k, DESCRIPTOR(ts), INTERVAL '5' MINUTE)",
                "SELECT k FROM txns GROUP BY k, HOP(ts, INTERVAL '1' MINUTE, INTERVAL '5' MINUTE)",
                "SELECT * FROM txns t JOIN plain FOR SYSTEM_TIME AS OF t.ts ON true",
                "SELECT * FROM txns MATCH_RECOGNIZE (PATTERN (a) DEFINE a AS true)",
                "SELECT `order` FROM txns",
                "SELECT 1 + Haversine(a, b) FROM plain",
                "INSERT INTO clicks (a) VALUES (1)",
                "INSERT INTO txns SELECT * FROM clicks",
                "EXPLAIN SELECT * FROM clicks",
                "EXPLAIN PLAN FOR SELECT 1",
                "EXPLAIN MATERIALIZED TABLE branch_5m",
                "EXPLAIN public.branch_5m",
                "SELECT * FROM s.`t`",
                "SELECT t.`order` FROM txns t",
                "DROP TABLE s.`t`",
                "EXPLAIN CREATE MATERIALIZED TABLE m AS SELECT 1",
                "COPY (SELECT * FROM clicks) TO STDOUT",
                "EXECUTE STATEMENT SET BEGIN INSERT INTO a SELECT 1; END",
                "SET 'table.local-time-zone' = 'UTC'",
                "RESET",
                "SHOW MATERIALIZED TABLES",
                "SHOW CREATE TABLE txns",
                "DESCRIBE txns",
                "CALL weir.flush('branch_5m')"
            })
    void sendsToFlink(String sql) {
        assertThat(router.route(sql, "public", Set.of("mine"))).isEqualTo(Route.FLINK);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "SELECT now()::date, count(*) FROM branch_5m",
                "SELECT * FROM txns ORDER BY a, clicks",
                "SELECT clicks, r.clicks, 1 AS clicks FROM report r WHERE clicks > 0 GROUP BY a, clicks",
                "SELECT * FROM report clicks JOIN other AS recent ON a IS DISTINCT FROM clicks",
                "SELECT extract(day FROM clicks), substring(a FROM recent FOR 2) FROM report",
                "SELECT * FROM a JOIN b ON x = ANY (ARRAY[1, clicks]) JOIN c USING (a, clicks)",
                "SELECT * FROM (SELECT a, clicks FROM report) AS hop (a, b)",
                "SELECT * FROM (VALUES (1), (clicks)) session (a)",
                "WITH a AS (SELECT 1), clicks (n) AS (SELECT 2) SELECT * FROM a, clicks",
                "WITH RECURSIVE recent AS (SELECT 1 UNION SELECT * FROM recent) TABLE recent",
                "SELECT * FROM orders",
                "SELECT * FROM other.clicks",
                "SELECT * FROM \"Clicks\"",
                "SELECT * FROM unnest(a) WITH ORDINALITY haversine (x, n), (SELECT 1) haversine (y)",
                "SELECT haversine FROM report",
                "SELECT 'FROM TABLE(TUMBLE(', E'\\' FROM clicks', $x$ `a` $x$ -- FROM clicks",
                "SELECT 1 /* a /* FROM clicks */ FROM clicks */",
                "SELECT * FROM branch_5m FOR UPDATE OF clicks",
                "INSERT INTO txns VALUES (1, TIMESTAMP '2026-03-02 08:01:00')",
                "INSERT INTO session (hop) VALUES (1) ON CONFLICT (hop) DO UPDATE SET clicks = 1, recent = 2",
                "UPDATE report SET clicks = 1",
                "DELETE FROM txns",
                "COPY txns FROM STDIN WITH (FORMAT csv)",
                "CREATE TABLE session (watermark int, b text CHECK (b LIKE 'a%')) WITH (fillfactor = 70)",
                "CREATE TABLE t (LIKE txns)",
                "CREATE TABLE t AS SELECT * FROM branch_5m WHERE a LIKE 'b'",
                "CREATE VIEW v AS SELECT * FROM branch_5m",
                "CREATE MATERIALIZED VIEW v AS SELECT 1",
                "CREATE FUNCTION f(a int) RETURNS TABLE(b int) AS $$ SELECT * FROM clicks $$ LANGUAGE sql",
                "CREATE INDEX ON branch_5m (branch)",
                "DROP TABLE plain",
                "DROP FUNCTION haversine(int)",
                "ALTER TABLE txns OWNER TO someone",
                "ALTER TABLE txns ADD CONSTRAINT positive CHECK (amount > 0)",
                "ALTER TABLE txns DROP CONSTRAINT positive",
                "ALTER TABLE txns ALTER COLUMN amount SET DEFAULT 0",
                "ALTER TABLE branch_5m ADD COLUMN note text",
                "ALTER TABLE branch_5m DROP COLUMN note",
                "ALTER TABLE branch_5m RENAME COLUMN note TO remark",
                "GRANT SELECT ON TABLE clicks TO someone",
                "EXPLAIN (ANALYZE) SELECT * FROM branch_5m",
                "SET search_path = a, b",
                "RESET ALL",
                "SHOW timezone",
                "EXECUTE plan(1)",
                "BEGIN",
                "CALL tidy()"
            })
    void leavesToPostgres(String sql) {
        assertThat(router.route(sql, "public", Set.of("mine"))).isEqualTo(Route.POSTGRES);
    }

    @Test
    void looksInEverySchemaWhenTheCurrentOneIsUnknown() {
        assertThat(router.route("SELECT * FROM orders", null, Set.of())).isEqualTo(Route.FLINK);
    }
}
