package dev.weir.server.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.server.testing.TestWeir;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A live table over a view in PostgreSQL's SQL holds what PostgreSQL finds in that view. */
class PostgresViewsTest {
    private static final TestWeir WEIR = TestWeir.shared();

    private final Random random = new Random(11);
    private int ids;

    @BeforeEach
    void declare() {
        WEIR.run("""
                CREATE TABLE s (id INT, userId INT, tiny TINYINT, big BIGINT, code STRING, digits STRING, amount DECIMAL(12, 2),
                    x DOUBLE, ok BOOLEAN, seen TIMESTAMP(3), stamp TIMESTAMP_LTZ(3), ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                CREATE TABLE d (k int, "Name" varchar(5));
                INSERT INTO d VALUES (1, 'a'), (2, 'b'), (2, 'c'), (3, NULL)""");
        insert();
    }

    @AfterEach
    void drop() {
        WEIR.dropEverything();
    }

    @Test
    void expressionsMeanTheSame() {
        List<String> expressions = """
                userId + tiny * tiny - big % 7
                -userId / 2
                amount * 2 + userId - 0.5
                amount / 100 + userId / 2.5
                big::numeric * big
                amount % 3
                x * 1.5 / 4 + amount
                round(amount, 1) + round(amount) + abs(amount) + floor(amount) + ceil(amount)
                floor(x) + abs(userId)
                amount::numeric(10, 1)
                digits::int + digits::bigint
                digits::float8
                userId::text || code || 'it''s "é" \\ `'
                code IN ('a', 'Éa')
                userId NOT IN (1, -2, NULL)
                code = 'a ' OR code < 'a' AND NOT ok
                userId BETWEEN -1 AND 2
                amount >= -1.5 AND big <> 10000000000 AND x < 1e3
                code IS NULL OR ok IS NOT TRUE
                code IS NOT DISTINCT FROM nullif(code, 'a')
                coalesce(amount, userId, 0)
                CASE WHEN ok THEN 'yes' WHEN userId > 0 THEN 'perhaps' END
                CASE code WHEN 'a' THEN 1.25 WHEN '' THEN 1000 END
                code LIKE 'a%'
                code NOT LIKE '_a'
                code LIKE 'a\\_%' OR 'a ' LIKE code
                amount::int + x::bigint
                x + '0.1'::real
                left(code, userId) || right(code, userId) || substr(code, userId, 2) || replace(code, '', 'x')
                code ILIKE '%A%'
                lower(code) || upper(code)
                length(code)
                trim(code) || ltrim(code) || btrim(code) || trim(trailing from code)
                left(code, 1) || right(code, 2) || substr(code, 2) || substring(code from 1 for 2)
                replace(code, 'a', '$1')
                seen + interval '25 hours 5.25 seconds' - interval '-90 minutes'
                seen > '1970-01-01 00:00:00.5' AND seen < '1970-03-01'
                seen::date
                date(seen) = '1969-12-31'
                date_trunc('hour', seen)
                date_trunc('day', seen)
                date_trunc('month', seen)
                date_trunc('quarter', seen)
                date_trunc('second', seen)
                extract(hour from seen) * 100 + extract(minute from seen)
                extract(year from seen) * 10000 + extract(month from seen) * 100 + extract(day from seen)
                extract(doy from seen) / 2 + extract(quarter from seen)
                stamp + interval '36 hours' > '1970-01-01 07:00+07'
                stamp - interval '1 second' < '1970-01-01 00:00:00.000001+00'
                x < 'Infinity' AND x <> 'NaN'
                amount + 12345678901234567890123.5 + 0.000
                """.lines().toList();
        WEIR.run(IntStream.range(0, expressions.size())
                .mapToObj(i -> expressions.get(i) + " AS c" + i)
                .collect(Collectors.joining(", ", "CREATE VIEW v AS SELECT id, ", " FROM s")));
        WEIR.run("CREATE MATERIALIZED TABLE t AS SELECT * FROM v");
        insert();
        WEIR.run("CALL weir.flush('t')");

        var softly = new SoftAssertions();
        softly.assertThat(rows("SELECT reason FROM weir.rejected_rows")).isEmpty();
        softly.assertThat(rows("SELECT count(*) FROM t")).containsExactly(String.valueOf(ids));
        for (int i = 0; i < expressions.size(); i++) {
            softly.assertThat(rows(
                            "SELECT id, t.c%1$d, v.c%1$d FROM t JOIN v USING (id) WHERE t.c%1$d IS DISTINCT FROM v.c%1$d LIMIT 3"
                                    .formatted(i)))
                    .as(expressions.get(i))
                    .isEmpty();
        }
        softly.assertAll();
    }

    @Test
    void queriesMeanTheSame() {
        List<String> queries = """
                SELECT id, code FROM (SELECT * FROM s WHERE ok UNION ALL SELECT * FROM s WHERE userId > 1) both_halves ORDER BY ts
                SELECT userId % 2 AS odd, count(*) AS n, count(DISTINCT code) FILTER (WHERE ok) AS codes, sum(big) AS total, \
                max(code) AS last_code, bool_and(ok) AS all_ok FROM s GROUP BY 1 HAVING min(amount) < 0
                SELECT DISTINCT code, seen + interval '4000 days' > '1980-12-14' AS later FROM s
                SELECT code FROM s WHERE ok UNION SELECT digits FROM s
                WITH few AS (SELECT id, userId AS k FROM s WHERE ok) \
                SELECT id, d."Name" AS name, e."Name" AS other FROM few JOIN d USING (k) LEFT JOIN d e ON e.k = d.k + 1 AND e."Name" IN ('a', 'b')
                SELECT a.id, b.id AS other FROM d, s a JOIN s b ON a.id + 1 = b.id WHERE d.k = a.userId
                SELECT id FROM s WHERE userId IN (SELECT tiny FROM s WHERE ok) AND EXISTS (SELECT FROM s t WHERE t.id = s.id + 1 AND t.ok)
                SELECT userId, id FROM (SELECT *, row_number() OVER (PARTITION BY userId ORDER BY amount DESC, id) AS place FROM s) ranked WHERE place = 1
                """.lines().toList();
        for (int i = 0; i < queries.size(); i++) {
            WEIR.run("CREATE VIEW v%1$d AS %2$s; CREATE MATERIALIZED TABLE t%1$d AS SELECT * FROM v%1$d"
                    .formatted(i, queries.get(i)));
        }
        insert();
        for (int i = 0; i < queries.size(); i++) {
            WEIR.run("CALL weir.flush('t%d')".formatted(i));
            assertThat(rows("TABLE t" + i)).as(queries.get(i)).isNotEmpty().isEqualTo(rows("TABLE v" + i));
        }
    }

    @Test
    void aViewWidensNoPrivilege() throws SQLException {
        WEIR.run("""
                CREATE ROLE viewer LOGIN PASSWORD 'secret' IN ROLE weir_analyst;
                CREATE VIEW few AS SELECT id, ts FROM s WHERE id < 3;
                CREATE VIEW closed AS SELECT id FROM s;
                CREATE VIEW narrow AS SELECT id, code FROM s;
                GRANT SELECT ON few TO viewer;
                GRANT SELECT (id) ON narrow TO viewer""");
        try (Connection connection = WEIR.connect("viewer", "secret");
                Statement viewer = connection.createStatement()) {
            // With a grant on the view alone, its rows can be read once. A job would be shown the stream's late rows.
            ResultSet count = viewer.executeQuery("SELECT COUNT(`id`) FROM few");
            assertThat(count.next() ? count.getInt(1) : 0).isEqualTo(3);
            assertDenied(viewer, "CREATE MATERIALIZED TABLE t AS SELECT id FROM few", "stream \"s\"");

            WEIR.run("GRANT SELECT ON s TO viewer");
            assertDenied(viewer, "SELECT `id` FROM closed", "\"closed\"");
            assertDenied(viewer, "CREATE MATERIALIZED TABLE t AS SELECT id FROM narrow", "\"narrow\"");
            viewer.execute("CREATE VIEW own AS SELECT id FROM few WHERE id > 0");
            viewer.execute("CREATE MATERIALIZED TABLE t AS SELECT id FROM own");
            viewer.execute("CALL weir.flush('t')");
            assertThat(rows("TABLE t")).containsExactly("1", "2");

            viewer.execute("ALTER MATERIALIZED TABLE t SUSPEND");
            WEIR.run("REVOKE SELECT ON few FROM viewer");
            assertDenied(viewer, "ALTER MATERIALIZED TABLE t RESUME", "\"few\"");
        }
    }

    private static void assertDenied(Statement statement, String sql, String object) {
        assertThatThrownBy(() -> statement.execute(sql))
                .hasMessageContaining("Permission denied")
                .hasMessageContaining(object);
    }

    private void insert() {
        WEIR.run(IntStream.range(0, 100)
                .mapToObj(i -> {
                    String time = "timestamp '1970-01-01' + %d * interval '7.001 s'"
                            .formatted(random.nextInt(2_000_000) - 1_000_000);
                    return Stream.of(
                                    random.nextInt(7) - 3,
                                    random.nextInt(2) == 0 ? random.nextInt(256) - 128 : random.nextInt(3),
                                    random.nextLong() / 1000,
                                    oneOf("'a'", "'A'", "'a '", "' ba'", "''", "'Éa'", "'straße'", "'😀a'", "E'a\\nb'"),
                                    oneOf("'12'", "' 7 '", "'-0'", "'+3'"),
                                    (random.nextInt(2000) - 1000) / 20.0,
                                    random.nextInt(4000) / 3.0 - 100,
                                    random.nextBoolean(),
                                    time,
                                    time)
                            .map(value -> random.nextInt(8) == 0 ? "NULL" : value.toString())
                            .collect(Collectors.joining(", ", "(" + ids++ + ", ", ", '2026-03-02')"));
                })
                .collect(Collectors.joining(", ", "INSERT INTO s VALUES ", "")));
    }

    private String oneOf(String... values) {
        return values[random.nextInt(values.length)];
    }

    private static List<String> rows(String query) {
        return WEIR.run(query).lines().skip(1).sorted().toList();
    }
}
