package dev.weir.server.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.Sql;
import dev.weir.server.testing.Folders;
import dev.weir.server.testing.TestWeir;
import dev.weir.server.testing.WeirProcess;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.FileUtils;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KilledMidStatementTest {
    private static final String FILL = "INSERT INTO parts SELECT id, id FROM ids";

    @Test
    void aKillUndoesEveryStatementThatHadNotCommitted(@TempDir Path home, @TempDir Path out) throws Exception {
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
            // This one has committed, and is moving its files into place.
            weir.run("CREATE TABLE ids AS SELECT generate_series(1000, 1399) AS id;"
                    + "CREATE TABLE parts (n INT, id INT) PARTITIONED BY (id) WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '"
                    + out + "')");
            CompletableFuture.runAsync(() -> weir.run(FILL), task -> new Thread(task).start());
            Awaitility.await()
                    .pollInSameThread()
                    .pollInterval(Duration.ofNanos(1))
                    .atMost(Duration.ofMinutes(2))
                    .until(() -> Files.exists(out.resolve("id=1001")));
            weir.kill();
            obstacle.close();
            try (TestWeir restarted = TestWeir.start(home, Map.of())) {
                Counting.awaitNoLeftovers(restarted, home);
                assertThat(Folders.lines(out)).hasSize(400);
                assertThat(out.toFile().listFiles(File::isHidden)).isEmpty();
                // A move that fails takes back those before it.
                FileUtils.deleteDirectory(out.resolve("id=1002").toFile());
                Files.createFile(out.resolve("id=1002"));
                assertThatThrownBy(() -> restarted.run(FILL + " WHERE id < 1004"))
                        .hasMessageContaining("can't be written");
                Counting.await(() -> assertThat(Folders.lines(out)).hasSize(399));

                assertThat(
                                Counting.value(
                                        restarted,
                                        "SELECT string_agg(tablename, ' ' ORDER BY tablename) FROM pg_tables WHERE schemaname = 'public'"))
                        .isEqualTo("dropped dropped_n ids refreshed refreshed_n");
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
