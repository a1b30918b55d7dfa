package dev.weir.server.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.job.Counting;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.postgres.PostgresUrl;
import dev.weir.server.testing.Standby;
import dev.weir.server.testing.TestPostgres;
import dev.weir.server.testing.TestWeir;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A standby that lags is promoted. It gives out again the transaction ids that it never heard of. */
class FailoverTest {
    private volatile ManagedPostgres reachable;

    @Test
    void noRowIsSkipped(@TempDir Path folder) throws Exception {
        try (ManagedPostgres primary = TestPostgres.startOwn(folder.resolve("primary"), 15, Standby.SETTINGS);
                Cable cable =
                        new Cable(() -> URI.create(reachable.address().url().substring("jdbc:".length()))
                                .getPort())) {
            reachable = primary;
            Standby standby = new Standby(primary.address(), folder.resolve("primary"), folder.resolve("standby"));
            String url = PostgresUrl.jdbc("127.0.0.1", Integer.toString(cable.port()), "weir");
            try (ManagedPostgres promoted = standby.server();
                    TestWeir weir = TestWeir.start(
                            folder.resolve("weir"),
                            new PostgresAddress(url, "weir", primary.address().password()))) {
                Counting spared = new Counting(weir, "spared").create().insert(1, 2, 11);
                Counting robbed = new Counting(weir, "robbed").create().insert(1, 2, 11);
                Counting resumed = new Counting(weir, "resumed").create().insert(1, 2, 11);
                assertThat(spared.counts() + robbed.counts() + resumed.counts()).isEqualTo("222");

                // The standby misses a row, several commits of each job, and a statement.
                standby.catchUpAndDetach();
                assertThat(robbed.insert(12).counts()).isEqualTo("2");
                resumed.alter("SUSPEND");
                transact(primary, "SELECT pg_current_xact_id()", 200);
                assertThat(spared.counts() + spared.counts() + spared.counts()).isEqualTo("222");
                primary.close();

                // Before Weir is back, rows take those ids, and the ids pass all that the jobs have seen.
                standby.promote();
                transact(promoted, "INSERT INTO public.robbed VALUES ('2026-03-02 00:00:03')", 1);
                transact(promoted, """
                        INSERT INTO public.spared VALUES ('2026-03-02 00:00:13');
                        INSERT INTO public.robbed VALUES ('2026-03-02 00:00:13')""", 400);
                reachable = promoted;

                Awaitility.await()
                        .atMost(Duration.ofMinutes(1))
                        .ignoreExceptions()
                        .until(() -> spared.counts().equals("2"));
                assertThat(spared.insert(20).counts()).isEqualTo("2 401");
                assertThat(resumed.insert(20).counts()).isEqualTo("2 1");

                // Its state holds a row that no longer exists.
                assertThatThrownBy(robbed::counts).hasStackTraceContaining("as after a failover");
                robbed.alter("AS " + robbed.query());
                assertThat(robbed.insert(20).counts()).isEqualTo("2 401");
                assertThat(Counting.value(weir, "SELECT event_time FROM weir.late_rows"))
                        .isEqualTo("2026-03-02 00:00:03");
            }
        }
    }

    private static void transact(ManagedPostgres postgres, String statements, int times) throws SQLException {
        try (Connection connection = postgres.address().connect()) {
            for (int i = 0; i < times; i++) {
                Sql.execute(connection, statements);
            }
        }
    }
}
