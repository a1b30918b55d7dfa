package dev.weir.server.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.job.Counting;
import dev.weir.server.postgres.Database;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.streams.RetentionSweep;
import dev.weir.server.testing.PgBouncer;
import dev.weir.server.testing.TestPostgres;
import dev.weir.server.testing.TestWeir;
import dev.weir.server.testing.WeirClient;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** PostgreSQL as companies run it: behind PgBouncer, with a publication, and with timeouts on an ordinary role. */
class ServersTest {
    private static final String PASSWORD = "secret";

    @ParameterizedTest(name = "PostgreSQL {0}")
    @ValueSource(ints = {15, 18})
    void aLiveTableGoesOn(int major, @TempDir Path folder) throws Exception {
        try (ManagedPostgres postgres = TestPostgres.startOwn(folder.resolve("postgres"), major, List.of());
                Connection administrator = administer(postgres, major);
                PgBouncer pooler = new PgBouncer(
                        folder.resolve("pooler"),
                        new PostgresAddress(postgres.addressOf("company").url(), "gateway", PASSWORD));
                TestWeir weir = TestWeir.start(folder.resolve("weir"), pooler.address())) {
            assertThat(administrator.getMetaData().getDatabaseMajorVersion()).isEqualTo(major);
            assertThatThrownBy(() -> Database.open(pooler.byTransaction())).hasMessageContaining("shares sessions");

            // The client's own session does have the role's timeouts.
            assertThatThrownBy(() -> weir.run("SELECT pg_sleep(5)")).hasMessageContaining("timeout");
            Counting job = new Counting(patient(weir, major), "s");
            job.weir().run("""
                    CREATE TABLE s (ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('retention' = '1 ms');
                    CREATE MATERIALIZED TABLE s_n WITH ('allowed-lateness' = '10 s') AS\s""" + job.query());
            assertThat(job.insert(1, 2, 11).counts()).isEqualTo("2");
            assertThat(job.insert(3).counts()).as("a correction").isEqualTo("3");

            waitsForALock(administrator, job);

            if (major >= 18) {
                Sql.execute(administrator, "ALTER PUBLICATION everything SET (publish_generated_columns = stored)");
            }
            assertThat(job.insert(4, 100).counts()).isEqualTo("3 1 1");
            job.alter("REFRESH");
            try (Connection connection = weir.database().connect()) {
                RetentionSweep.run(connection);
            }
            assertThat(Counting.value(job.weir(), "SELECT count(*) < 3 FROM s")).isEqualTo("t");
        }
    }

    private static Connection administer(ManagedPostgres postgres, int major) throws SQLException {
        try (Connection connection = postgres.address().connect()) {
            Sql.execute(connection, "CREATE ROLE gateway LOGIN CREATEROLE PASSWORD '" + PASSWORD + "'");
            Sql.execute(connection, "CREATE DATABASE company OWNER gateway");
            Sql.execute(connection, """
                    ALTER ROLE gateway SET statement_timeout = '2s'; ALTER ROLE gateway SET lock_timeout = '1s';
                    ALTER ROLE gateway SET idle_in_transaction_session_timeout = '1s';
                    ALTER DATABASE company SET default_transaction_isolation = 'serializable'""");
            if (major >= 17) {
                Sql.execute(connection, "ALTER DATABASE company SET transaction_timeout = '3s'");
            }
        }
        Connection administrator = postgres.addressOf("company").connect();
        Sql.execute(administrator, "CREATE PUBLICATION everything FOR ALL TABLES");
        return administrator;
    }

    /** A client whose own statements may take their time. */
    private static WeirClient patient(TestWeir weir, int major) {
        return new WeirClient() {
            @Override
            public PostgresAddress address() {
                return weir.address();
            }

            @Override
            public String run(String script) {
                return weir.run(
                        "SET statement_timeout = 0;" + (major >= 17 ? "SET transaction_timeout = 0;" : "") + script);
            }
        };
    }

    /** One commit waits for longer than any of the timeouts, and the job's run is the same afterwards. */
    private static void waitsForALock(Connection administrator, Counting job) throws SQLException {
        String run = Counting.value(job.weir(), "SELECT run FROM weir.jobs");
        Sql.execute(administrator, "BEGIN; LOCK public.s_n");
        job.insert(21);
        Awaitility.await()
                .pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .until(() -> Sql.first(
                                administrator,
                                "SELECT FROM pg_locks WHERE relation = 'public.s_n'::regclass"
                                        + " AND waitstart < clock_timestamp() - interval '3.2 s'",
                                row -> true)
                        .isPresent());
        Sql.execute(administrator, "COMMIT");
        assertThat(job.counts()).isEqualTo("3 1");
        assertThat(Counting.value(job.weir(), "SELECT state, run FROM weir.jobs"))
                .isEqualTo("running," + run);
    }
}
