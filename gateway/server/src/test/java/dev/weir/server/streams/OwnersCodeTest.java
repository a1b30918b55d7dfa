package dev.weir.server.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An analyst can't add code to a table between Weir's check of it and Weir's use of it. */
class OwnersCodeTest extends LiveFixture {
    private static final String REFUSAL = "would run code that its owner wrote";
    private static final String STATISTICS = "CREATE STATISTICS more ON (doubled(id)) FROM ";

    private Connection job;
    private Connection analyst;

    @BeforeEach
    void createAnAnalystsTables() throws SQLException {
        job = weir.database().address().connect();
        job.setAutoCommit(false);
        analyst = weir.database().address().connect();
        Sql.execute(analyst, """
                SET search_path = public; CREATE ROLE ann IN ROLE weir_analyst; SET ROLE ann;
                CREATE FUNCTION doubled(integer) RETURNS integer LANGUAGE sql IMMUTABLE RETURN $1 * 2;
                CREATE TABLE own (id integer);
                CREATE TABLE child () INHERITS (own);
                CREATE TABLE parted (id integer) PARTITION BY LIST (id);
                CREATE TABLE loose (id integer CHECK (doubled(id) > 0))
                """);
    }

    @AfterEach
    void disconnect() throws SQLException {
        job.close();
        analyst.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE INDEX ON own (doubled(id))",
                STATISTICS + "own",
                STATISTICS + "child",
                "CREATE INDEX ON child (doubled(id))",
                "ALTER TABLE own ENABLE ROW LEVEL SECURITY",
                "ALTER TABLE loose INHERIT own",
                "CREATE TABLE young (CHECK (doubled(id) > 0)) INHERITS (child)",
                "ALTER TABLE parted ATTACH PARTITION loose DEFAULT",
                "DROP TABLE own CASCADE; CREATE VIEW own AS SELECT doubled(1) AS id",
                "DROP TABLE own CASCADE; CREATE MATERIALIZED VIEW own AS SELECT 1 AS id"
            })
    void aChangeWaitsForAnOpenReadAndTheNextReadIsRefused(String change) throws SQLException {
        String table = change.contains("parted") ? "parted" : "own";
        read(table);
        assertWaits(change);
        job.rollback();
        Sql.execute(analyst, change);
        assertThatThrownBy(() -> read(table)).hasMessageContaining(REFUSAL);
    }

    @Test
    void theTablesBeneathAnAdminsViewAreHeldAndCheckedToo() throws SQLException {
        weir.run("CREATE VIEW shown AS SELECT id FROM own");
        read("shown");
        assertWaits("CREATE INDEX ON own (doubled(id))");
        job.rollback();
        Sql.execute(analyst, "CREATE INDEX ON child (doubled(id))");
        assertThatThrownBy(() -> read("shown")).hasMessageContaining(REFUSAL);
    }

    @Test
    void aReadThatWaitedForAChangeSeesIt() throws SQLException {
        analyst.setAutoCommit(false);
        Sql.execute(analyst, STATISTICS + "own");
        FutureTask<Boolean> reading = new FutureTask<>(() -> {
            read("own");
            return true;
        });
        new Thread(reading).start();
        awaitRows("SELECT count(*) FROM pg_locks WHERE relation = 'own'::regclass AND NOT granted", "1");
        analyst.commit();
        assertThatThrownBy(reading::get).hasMessageContaining(REFUSAL);
    }

    @Test
    void anOpenReadHoldsUpNoWriterAndNoVacuum() throws SQLException {
        read("own");
        Sql.execute(analyst, "SET lock_timeout = '5s'");
        assertThat(Sql.update(analyst, "INSERT INTO own VALUES (1)")).isOne();
        Sql.execute(analyst, "VACUUM ANALYZE own");
    }

    @Test
    void aReadUnderAnOlderSnapshotIsRefused() throws SQLException {
        job.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        assertThatThrownBy(() -> read("own")).hasMessageContaining("only under READ COMMITTED");
    }

    @Test
    void aDeleteUnderAnOlderSnapshotSeesTheStreamsColumnsAsTheyAre() throws SQLException {
        weir.run("CREATE TABLE s (ts TIMESTAMP(3), WATERMARK FOR ts AS ts)");
        Sql.execute(job, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1");
        Sql.execute(analyst, "RESET ROLE; ALTER TABLE s RENAME weir_xid TO was; ALTER TABLE s ADD weir_xid text");
        assertThatThrownBy(() -> Sql.execute(job, "DELETE FROM public.s")).hasMessageContaining("has lost the columns");
    }

    private void read(String table) throws SQLException {
        Sql.execute(job, "SELECT weir.read_as('ann', 'public." + table + "')");
    }

    private void assertWaits(String change) {
        assertThatThrownBy(() -> Sql.execute(analyst, "SET LOCAL lock_timeout = '50ms';" + change))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("55P03"));
    }
}
