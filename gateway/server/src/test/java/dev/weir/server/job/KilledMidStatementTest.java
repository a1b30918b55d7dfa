package dev.weir.server.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.postgres.Sql;
import dev.weir.server.testing.TestWeir;
import dev.weir.server.testing.WeirProcess;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KilledMidStatementTest {
    @Test
    void aKillUndoesEveryStatementThatHadNotCommitted(@TempDir Path home) throws Exception {
        Counting refreshed;
        Counting dropped;
        try (WeirProcess weir = WeirProcess.start(home)) {
            refreshed = new Counting(weir, "refreshed").create().insert(1, 20, 2);
            dropped = new Counting(weir, "dropped").create().insert(1, 20);
            assertThat(refreshed.counts() + dropped.counts()).isEqualTo("11");
            // Each statement does all its work, and then waits for this transaction at its last step.
            Connection obstacle = weir.connect();
            Sql.execute(obstacle, """
                    BEGIN; CREATE TABLE public.once (); CREATE TABLE public.live ();
                    SELECT FROM public.refreshed_n FOR UPDATE;
                    COMMENT ON TYPE public.dropped_n IS 'held'""");
            block(weir, "CREATE MATERIALIZED TABLE once AS SELECT 1 AS n", "query ~ 'RENAME TO .once'");
            block(weir, "CREATE MATERIALIZED TABLE live AS " + refreshed.query(), "query ~ 'RENAME TO .live'");
            block(
                    weir,
                    "ALTER MATERIALIZED TABLE refreshed_n REFRESH",
                    "pid IN (SELECT pid FROM pg_locks WHERE locktype = 'tuple' AND relation = 'refreshed_n'::regclass)");
            block(weir, "DROP MATERIALIZED TABLE dropped_n", "query ~ 'DROP TABLE .*dropped_n'");
            weir.kill();
            obstacle.close();
            try (TestWeir restarted = TestWeir.start(home, Map.of())) {
                Counting.awaitNoLeftovers(restarted, home);
                assertThat(
                                Counting.value(
                                        restarted,
                                        "SELECT string_agg(tablename, ' ' ORDER BY tablename) FROM pg_tables WHERE schemaname = 'public'"))
                        .isEqualTo("dropped dropped_n refreshed refreshed_n");
                assertThat(dropped.on(restarted).insert(30).counts()).isEqualTo("1 1");
                assertThat(refreshed.on(restarted).counts()).isEqualTo("1");
                refreshed.on(restarted).alter("REFRESH");
                assertThat(refreshed.on(restarted).counts()).isEqualTo("2");
            }
        }
    }

    private static void block(WeirProcess weir, String statement, String atLastStep) {
        CompletableFuture.runAsync(() -> weir.run(statement), task -> new Thread(task).start());
        String waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND " + atLastStep;
        Counting.await(
                () -> assertThat(Counting.value(weir, waiting)).as(statement).isEqualTo("1"));
    }
}
