package dev.weir.server.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.postgres.Sql;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

class StoredStreamTest extends LiveFixture {
    private static final String STREAM = "CREATE TABLE s (id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)";
    private static final String CREATE_COPY = "CREATE MATERIALIZED TABLE t AS SELECT id FROM s";
    private static final String IDS = "SELECT string_agg(id::text, ' ' ORDER BY id) FROM t";

    @Test
    void anOpenTransactionStallsNoOtherAndItsRowsComeWhenItCommits() throws Exception {
        weir.run(STREAM + ";" + CREATE_COPY);
        try (Connection slow = writer();
                Connection undone = writer()) {
            insert(slow, 1);
            insert(undone, 2);
            weir.run("INSERT INTO s VALUES (3, '2026-03-02')");
            awaitRows(IDS, "3");
            undone.rollback();
            // By now the stream has gone cold and the job has paused its checkpoints.
            Thread.sleep(3500);
            slow.commit();
        }
        awaitRows(IDS, "1 3");
    }

    @Test
    void readsEachCommittedRowOnceHoweverTransactionsInterleave() throws SQLException {
        weir.run(STREAM);
        Random random = new Random(4);
        List<Connection> writers = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            writers.add(writer());
        }
        for (int id = 0; id < 3000; id++) {
            Connection writer = writers.get(random.nextInt(writers.size()));
            insert(writer, id);
            switch (random.nextInt(20)) {
                case 0 -> writer.rollback();
                case 1, 2 -> writer.commit();
                case 3 -> writer.setSavepoint();
                default -> {}
            }
            switch (id) {
                case 300 -> weir.run(CREATE_COPY);
                case 1500 -> weir.run("ALTER MATERIALIZED TABLE t SUSPEND");
                case 1800 -> weir.run("ALTER MATERIALIZED TABLE t RESUME");
                default -> {}
            }
        }
        for (Connection writer : writers) {
            writer.commit();
            writer.close();
        }
        assertThat(flushed(IDS))
                .isEqualTo(rows(IDS.replace("FROM t", "FROM s")))
                .hasSizeGreaterThan(1000);
    }

    /** Short rows fill the gaps that long ones leave in earlier blocks, so the order on disk is not the order written. */
    @Test
    void aCopyInTimeOrderHasNoLateRow() throws Exception {
        weir.run("CREATE TABLE s (pad STRING, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);" + CREATE_COUNTS);
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder();
        for (int i = 0; i < 30_000; i++) {
            csv.append("x".repeat(random.nextInt(10) == 0 ? 1500 : 1))
                    .append(',')
                    .append(time(i))
                    .append('\n');
        }
        try (Connection connection = weir.connect()) {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY s FROM STDIN CSV", new StringReader(csv.toString()));
        }
        assertThat(flushed("SELECT rows_in, rows_too_late, (SELECT sum(n) FROM t) FROM weir.status WHERE name = 't'"))
                .isEqualTo("30000,0,29990");
    }

    @Test
    void retentionDeletesOnlyWhatEveryJobHasRead() throws SQLException {
        weir.run(STREAM + " WITH ('retention' = '1 ms');" + CREATE_COUNTS);
        weir.run("CREATE TABLE kept (ts TIMESTAMP(3), WATERMARK FOR ts AS ts); INSERT INTO kept VALUES (now())");
        insertAt(1, 2, 11);
        weir.run("CALL weir.flush('t'); ALTER MATERIALIZED TABLE t SUSPEND");
        insertAt(21, 31, 22);
        try (Connection connection = weir.database().connect()) {
            RetentionSweep.run(connection);
        }
        assertThat(rows("SELECT string_agg(id::text, ' ' ORDER BY id), (SELECT count(*) FROM kept) FROM s"))
                .isEqualTo("21 22 31,1");
    }

    @Test
    void refreshLeavesTheWindowsWhoseRowsWereDeleted() {
        weir.run(STREAM + ";" + CREATE_COUNTS);
        insertAt(1, 2);
        weir.run("CALL weir.flush('t'); DELETE FROM s WHERE id = 1");
        insertAt(21, 31, 22, 3);
        assertThat(flushed(WINDOWS)).isEqualTo("0=2 20=1");
        weir.run("ALTER MATERIALIZED TABLE t REFRESH");
        assertThat(rows(WINDOWS)).isEqualTo("0=2 20=2");
    }

    @Test
    void aJobFailsOnceItsOwnerMayNoLongerReadTheStream() {
        weir.run(STREAM + """
                ; CREATE ROLE ann IN ROLE weir_analyst; GRANT SELECT ON s TO ann; SET ROLE ann;
                """ + CREATE_COPY + "; CALL weir.flush('t'); RESET ROLE; REVOKE SELECT ON s FROM ann");
        insertAt(1);
        awaitRows(
                "SELECT state, error LIKE '%permission denied%', (SELECT count(*) FROM t) FROM weir.status WHERE name = 't'",
                "failed,t,0");
    }

    private Connection writer() throws SQLException {
        Connection connection = weir.connect();
        connection.setAutoCommit(false);
        return connection;
    }

    private static void insert(Connection connection, int id) throws SQLException {
        Sql.update(connection, "INSERT INTO s VALUES (?, '2026-03-02')", id);
    }

    private void insertAt(int... seconds) {
        for (int second : seconds) {
            weir.run("INSERT INTO s VALUES (" + second + ", '" + time(second) + "')");
        }
    }
}
