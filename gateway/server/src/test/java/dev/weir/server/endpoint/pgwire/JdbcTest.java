package dev.weir.server.endpoint.pgwire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.testing.TestWeir;
import dev.weir.server.testing.Waits;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.postgresql.PGConnection;

/** pgJDBC in its default mode, which is the extended protocol. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JdbcTest {
    private static final TestWeir WEIR = TestWeir.shared();

    private Connection connection;
    private Statement statement;

    @BeforeAll
    static void declare() {
        WEIR.run("""
                CREATE TABLE taps (k STRING, n INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                INSERT INTO taps VALUES ('a', 1, '2026-03-02 08:01'), ('a', 2, '2026-03-02 08:01:30'), ('b', 3, '2026-03-02 08:06');
                CREATE MATERIALIZED TABLE per_minute AS SELECT window_start, k, COUNT(*) AS n
                FROM TABLE(TUMBLE(TABLE taps, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end, k""");
    }

    @AfterAll
    static void tidy() {
        WEIR.dropEverything();
    }

    @BeforeEach
    void connect() throws SQLException {
        connection = WEIR.connect();
        statement = connection.createStatement();
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
    }

    @Test
    void metadataListsStreamsAndResults() throws SQLException {
        DatabaseMetaData catalog = connection.getMetaData();
        assertThat(column(catalog.getTables(null, "public", "%", null), "TABLE_NAME"))
                .contains("taps", "per_minute");
        assertThat(column(catalog.getColumns(null, "public", "per_minute", "%"), "TYPE_NAME"))
                .containsExactly("timestamp", "text", "int8");
        assertThat(column(catalog.getIndexInfo(null, "public", "per_minute", true, false), "COLUMN_NAME"))
                .containsExactly("window_start", "k");
    }

    @Test
    void aPreparedFlinkQueryRunsPastThePrepareThreshold() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("""
                SELECT window_start, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE taps, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                WHERE k = ? AND ts >= ? GROUP BY window_start, window_end""")) {
            query.setString(1, "a");
            query.setTimestamp(2, Timestamp.valueOf("2026-03-02 08:01:00"));
            assertThat(query.getMetaData().getColumnType(2)).isEqualTo(Types.BIGINT);
            for (int run = 0; run < 10; run++) {
                ResultSet rows = query.executeQuery();
                assertThat(rows.next()).isTrue();
                assertThat(rows.getObject(1, LocalDateTime.class)).isEqualTo("2026-03-02T08:01:00");
                assertThat(rows.getLong(2)).isEqualTo(2);
                assertThat(rows.next()).isFalse();
            }
        }
    }

    @Test
    void parametersOfEveryTypeComeBackUnchanged() throws SQLException {
        List<Object> values = List.of(
                "it's -- \\ $1 \n đ😀",
                true,
                -5,
                Long.MIN_VALUE,
                new BigDecimal("-12345678901234567890.0100"),
                1.5f,
                Double.NEGATIVE_INFINITY,
                LocalDate.parse("1969-12-31"),
                LocalDateTime.parse("2026-03-02T08:01:00.123456"),
                OffsetDateTime.parse("2026-03-02T08:01:00.123Z"),
                OffsetDateTime.parse("1969-03-02T08:01:00.123456Z"));
        try (PreparedStatement query =
                connection.prepareStatement("SELECT " + "?, ".repeat(values.size()) + "?, 1-?, ? AS `last` LIMIT ?")) {
            int next = 1;
            for (Object value : values) {
                query.setObject(next++, value);
            }
            query.setBytes(next, new byte[] {0, -1});
            query.setInt(next + 1, -1);
            query.setNull(next + 2, Types.INTEGER);
            query.setInt(next + 3, 1);
            ResultSet row = query.executeQuery();
            assertThat(row.next()).isTrue();
            for (int i = 0; i < values.size(); i++) {
                assertThat(row.getObject(i + 1, values.get(i).getClass())).isEqualTo(values.get(i));
            }
            assertThat(row.getBytes(next)).containsExactly(0, -1);
            assertThat(row.getInt(next + 1)).isEqualTo(2);
            assertThat(row.getObject(next + 2)).isNull();
        }
    }

    @Test
    void smallBigintParametersAreMultipliedAsBigints() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT ? * ? AS `product`")) {
            query.setLong(1, 100_000);
            query.setLong(2, 100_000);
            assertThat(column(query.executeQuery(), "product")).containsExactly("10000000000");

            query.setInt(1, 100_000);
            query.setInt(2, 100_000);
            assertThatThrownBy(query::executeQuery).hasMessageContaining("10000000000 is out of range for INT");
        }
    }

    @Test
    void aDateWithNoStatedTypeIsComparedAsOne() throws SQLException {
        try (PreparedStatement query =
                connection.prepareStatement("SELECT COUNT(*) AS `n` FROM taps WHERE CAST(ts AS DATE) = ?")) {
            query.setDate(1, Date.valueOf("2026-03-02"));
            assertThat(column(query.executeQuery(), "n")).containsExactly("3");
        }
    }

    @Test
    void aBatchMixesBothKindsAndStopsAtItsFirstError() throws SQLException {
        statement.addBatch("CREATE TABLE batched (n INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)");
        statement.addBatch("INSERT INTO batched VALUES (1, now()), (2, now())");
        statement.addBatch("SET 'pipeline.name' = 'batch'");
        assertThat(statement.executeBatch()).containsExactly(0, 2, 0);

        statement.addBatch("INSERT INTO batched VALUES (1 / 0, now())");
        statement.addBatch("DROP TABLE batched");
        assertThatThrownBy(statement::executeBatch).hasMessageContaining("division by zero");

        statement.addBatch("DROP MATERIALIZED TABLE missing");
        statement.addBatch("INSERT INTO batched VALUES (3, now())");
        assertThatThrownBy(statement::executeBatch).hasMessageContaining("missing");

        assertThat(column(statement.executeQuery("SELECT n FROM batched ORDER BY n"), "n"))
                .containsExactly("1", "2");
    }

    @Test
    void aFlinkStatementIsRefusedInATransactionAndDoomsIt() throws SQLException {
        statement.execute("CREATE TABLE ledger (n int)");
        connection.setAutoCommit(false);
        statement.execute("INSERT INTO ledger VALUES (1)");
        assertThat(stateOf("CALL weir.flush('per_minute')")).isEqualTo("25001");
        assertThat(stateOf("SELECT 1")).isEqualTo("25P02");
        connection.rollback();
        connection.setAutoCommit(true);
        statement.execute("CALL weir.flush('per_minute')");
        assertThat(column(statement.executeQuery("TABLE ledger"), "n")).isEmpty();
    }

    @Test
    void flinkFollowsTheSessionsRoleAndSchema() throws SQLException {
        statement.execute("CREATE ROLE visitor; SET ROLE visitor");
        assertThat(stateOf("SELECT `k` FROM taps")).isEqualTo("42501");
        statement.execute("RESET ROLE; SET 'pipeline.name' = 'x'; CREATE SCHEMA other; SET search_path = other");
        statement.execute("CREATE TABLE made (n INT) WITH ('connector' = 'datagen', 'number-of-rows' = '1')");
        statement.execute("RESET search_path; CREATE TABLE made AS SELECT 'plain' AS n");
        assertThat(column(statement.executeQuery("SELECT n FROM made"), "n")).containsExactly("plain");
        assertThat(column(statement.executeQuery("SELECT COUNT(*) AS n FROM other.made"), "n"))
                .containsExactly("1");
    }

    @Test
    void cancelEndsAFlinkQueryAndTheSessionGoesOn() throws SQLException {
        statement.execute(
                "CREATE TEMPORARY TABLE slow (n INT) WITH ('connector' = 'datagen', 'number-of-rows' = '100000', 'rows-per-second' = '1')");
        CompletableFuture<String> state = CompletableFuture.supplyAsync(() -> stateOf("SELECT COUNT(*) FROM slow"));
        Awaitility.await().forever().pollDelay(Duration.ofMillis(500)).until(() -> {
            connection.unwrap(PGConnection.class).cancelQuery();
            return state.isDone();
        });
        assertThat(state.join()).isEqualTo("57014");
        assertThat(column(statement.executeQuery("SELECT 1 AS n"), "n")).containsExactly("1");
    }

    @Test
    void aVanishedClientsQueryEnds() throws SQLException {
        CompletableFuture.runAsync(() -> stateOf("SELECT pg_sleep(601)"));
        Waits.untilRunning(WEIR, "pg_sleep(601)", true);
        connection.abort(Runnable::run);
        Waits.untilRunning(WEIR, "pg_sleep(601)", false);
    }

    @Test
    void aStatementPastTheLimitIsRefusedAndTheSessionGoesOn() throws SQLException {
        assertThat(stateOf("SELECT '" + "x".repeat(ClientSide.MAX_STATEMENT_BYTES) + "'"))
                .isEqualTo("54000");
        assertThat(column(statement.executeQuery("SELECT length('" + "x".repeat(5_000_000) + "')"), "length"))
                .containsExactly("5000000");
    }

    @Test
    void onlyWeirsDatabaseIsServedAndOnlyWithItsPassword() {
        PostgresAddress own = WEIR.address();
        assertThatThrownBy(() -> WEIR.connect("weir", "wrong")).hasMessageContaining("password authentication failed");
        assertThatThrownBy(
                        new PostgresAddress(own.url().replace("/weir", "/postgres"), "weir", own.password())::connect)
                .hasMessageContaining("Weir serves the database \"weir\", not \"postgres\"");
    }

    private String stateOf(String failing) {
        try {
            statement.execute(failing);
            return "no error";
        } catch (SQLException e) {
            return e.getSQLState();
        }
    }

    private static List<String> column(ResultSet rows, String name) throws SQLException {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
            values.add(rows.getString(name));
        }
        return values;
    }
}
