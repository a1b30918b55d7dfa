package dev.weir.server.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.postgres.Sql;
import dev.weir.server.testing.TestWeir;
import dev.weir.server.testing.WeirProcess;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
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
                    SELECT FROM public.refreshed_n FOR UPDATE; DELETE FROM weir.job_late_rows;
                    COMMENT ON TYPE public.dropped_n IS 'held'""");
            List<String> statements = List.of(
                    "CREATE MATERIALIZED TABLE once AS SELECT 1 AS n",
                    "CREATE MATERIALIZED TABLE live AS " + refreshed.query(),
                    "ALTER MATERIALIZED TABLE refreshed_n REFRESH",
                    "DROP MATERIALIZED TABLE dropped_n");
            for (int i = 0; i < statements.size(); i++) {
                String statement = statements.get(i);
                CompletableFuture.runAsync(() -> weir.run(statement), task -> new Thread(task).start());
                long waiting = i + 1;
                Counting.await(() -> assertThat(
                                Long.parseLong(
                                        Counting.value(
                                                weir,
                                                "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query !~ 'weir.jobs'")))
                        .isGreaterThanOrEqualTo(waiting));
            }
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
}
