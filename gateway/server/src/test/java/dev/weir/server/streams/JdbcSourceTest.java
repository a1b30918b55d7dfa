package dev.weir.server.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.PostgresAddress;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JdbcSourceTest extends LiveFixture {
    @BeforeEach
    void fillTheOtherTable() {
        weir.run("""
            CREATE TABLE "Far" (id int, "userName" varchar(9), amount numeric, ts timestamptz, tag uuid, data bytea, list int[]);
            INSERT INTO "Far" VALUES
              (1, 'o''brien', 1.50, '1970-01-01 00:00:00Z', '00000000-0000-0000-0000-00000000000a', repeat('x', 99)::bytea, '{1,2}'),
              (2, 'Zoe?', 2.25, '1969-12-31 23:59:59Z', NULL, NULL, NULL),
              (3, 'adam', 3.125, '1969-12-31 23:59:55Z', NULL, NULL, NULL)""");
        PostgresAddress address = weir.address();
        weir.run("""
            CREATE TABLE s (ID BIGINT, userName STRING, amount DECIMAL(5,2), ts TIMESTAMP(3), tag STRING, data BYTES,
              list ARRAY<INT>, WATERMARK FOR ts AS ts)
            WITH ('connector' = 'jdbc', 'url' = '%s', 'table-name' = 'Far', 'username' = '%s', 'password' = '%s');
            CREATE TABLE untimed LIKE s (EXCLUDING WATERMARKS)""".formatted(address.url(), address.user(), address.password()));
    }

    @Test
    void aScanGivesTheCompleteAnswerOrNamesTheRowThatDoesNotFit() {
        assertThat(rows(COUNTS + " ORDER BY 1")).isEqualTo("1969-12-31 23:59:50,2\n1970-01-01 00:00:00,1");
        assertThat(
                        rows(
                                "SELECT userName, amount, tag, CHAR_LENGTH(CAST(data AS STRING)), list[2] FROM s WHERE userName = 'o''brien'"))
                .isEqualTo("o'brien,1.50,00000000-0000-0000-0000-00000000000a,99,2");
        assertThat(rows("SELECT COUNT(*) FROM s WHERE userName < 'a' OR ts >= TIMESTAMP '1970-01-01 00:00:00'"))
                .isEqualTo("2");
        assertThat(rows("SELECT COUNT(amount) FROM s WHERE ID > 3")).isEqualTo("0");
        assertThatThrownBy(() -> weir.run("SELECT SUM(amount) FROM s"))
                .hasMessageContaining("Far, row 3")
                .hasMessageContaining("3.125");
    }

    @Test
    void aTableOverItCountsItsRows() {
        weir.run(CREATE_COUNTS);
        assertThat(flushed("SELECT rows_in, rows_too_late FROM weir.status WHERE name = 't'"))
                .isEqualTo("3,0");
    }

    @Test
    void aLiveJobLooksRowsUpAndSetsAsideOneThatDoesNotFit() {
        weir.run("""
            CREATE TABLE events (id BIGINT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
            CREATE MATERIALIZED TABLE t AS SELECT e.id, f.amount FROM events e JOIN untimed f ON f.ID = e.id;
            INSERT INTO events VALUES (1, '1970-01-01'), (3, '1970-01-01');
            CALL weir.flush('t');
            ALTER MATERIALIZED TABLE t SUSPEND;
            INSERT INTO events VALUES (2, '1970-01-01');
            ALTER MATERIALIZED TABLE t RESUME""");
        assertThat(flushed("SELECT * FROM t ORDER BY id")).isEqualTo("1,1.50\n2,2.25");
        assertThat(rows("SELECT reason FROM weir.rejected_rows")).contains("3.125");
    }

    @Test
    void aLookupFindsRowsByKey() {
        weir.run("""
            CREATE TABLE events (id BIGINT, ts TIMESTAMP(3), now_time AS PROCTIME(), WATERMARK FOR ts AS ts);
            INSERT INTO events VALUES (1, '1970-01-01'), (2, '1970-01-01'), (9000000000, '1970-01-01'), (NULL, '1970-01-01')""");
        assertThat(rows("SELECT e.id, f.amount FROM events e LEFT JOIN untimed FOR SYSTEM_TIME AS OF e.now_time AS f"
                        + " ON f.ID = e.id AND f.userName <> 'Zoe?' ORDER BY 1 NULLS LAST"))
                .isEqualTo("1,1.50\n2,\n9000000000,\n,");
    }
}
