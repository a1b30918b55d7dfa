package dev.weir.server.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.testing.TestPostgres;
import dev.weir.server.testing.TestWeir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each accident ends in recovery, or in a failed job that names the cause and a way out that works. */
class AccidentsTest {
    @TempDir
    static Path home;

    private static PostgresAddress postgres;
    private static TestWeir weir;
    private Counting job;

    @BeforeAll
    static void start() {
        postgres = TestPostgres.newEmptyDatabase();
        weir = startWeir();
    }

    private static TestWeir startWeir() {
        return TestWeir.start(home, postgres);
    }

    @BeforeEach
    void closeOneWindowAndOpenAnother() {
        job = new Counting(weir, "s").create().insert(1, 2, 11);
        assertThat(job.counts()).isEqualTo("2");
    }

    @AfterEach
    void leaveNothing() {
        weir.run("DROP MATERIALIZED TABLE s_n; DROP TABLE s");
        Counting.awaitNoLeftovers(weir, home);
    }

    @AfterAll
    static void stop() {
        weir.close();
    }

    @Test
    void goesOnWhenPostgresEndsTheConnectionOfACommit() {
        failOnce("PERFORM pg_terminate_backend(pg_backend_pid())");
        assertThat(job.insert(12, 3, 20).counts()).isEqualTo("2 2");
        assertThat(Counting.value(
                        weir, "SELECT rows_in, (SELECT count(*) FROM weir.late_rows), error FROM weir.status"))
                .isEqualTo("6,1,");
    }

    @Test
    void goesOnAfterPostgresRanOutOfDisk() {
        failOnce("RAISE disk_full");
        assertThat(job.insert(12, 20).counts()).isEqualTo("2 2");
    }

    private static void failOnce(String statement) {
        weir.run("""
                DROP SEQUENCE IF EXISTS public.attempts; CREATE SEQUENCE public.attempts;
                CREATE OR REPLACE FUNCTION accident() RETURNS trigger LANGUAGE plpgsql AS $$
                BEGIN IF nextval('public.attempts') = 1 THEN %s; END IF; RETURN NULL; END $$;
                CREATE TRIGGER accident AFTER INSERT ON s_n FOR EACH ROW EXECUTE FUNCTION accident()""".formatted(statement));
    }

    @Test
    void waitsOutALockAndSaysSo() throws Exception {
        try (Connection locker = postgres.connect()) {
            Sql.execute(locker, "BEGIN; LOCK TABLE public.s_n");
            job.insert(20).awaitStatus("running", "holds a lock on the table s_n");
        }
        assertThat(job.counts()).isEqualTo("2 1");
    }

    @Test
    void failsOnAnAlteredTableAndResumesOnceItIsPutBack() throws Exception {
        directly("ALTER TABLE public.s_n ALTER n TYPE real");
        assertThatThrownBy(() -> job.insert(20).counts())
                .hasStackTraceContaining("no longer has the column n of type bigint");
        job.awaitStatus("failed", "RESUME");
        directly("ALTER TABLE public.s_n ALTER n TYPE bigint");
        job.alter("RESUME");
        assertThat(job.counts()).isEqualTo("2 1");
    }

    @Test
    void failsOnADroppedTableAndRebuildsIt() throws Exception {
        directly("DROP TABLE public.s_n");
        job.insert(20).awaitStatus("failed", "was dropped or renamed");
        assertRebuilds("2 1");
    }

    @Test
    void refusesToGoOnWithoutItsCheckpoint() throws Exception {
        job.alter("SUSPEND");
        FileUtils.deleteDirectory(job.checkpoints(home).toFile());
        assertThatThrownBy(() -> job.alter("RESUME")).hasStackTraceContaining("missing, or older");
        job.awaitStatus("failed", "Rebuild it");
        assertRebuilds("2");
    }

    @Test
    void refusesADamagedCheckpoint() throws Exception {
        job.alter("SUSPEND");
        try (Stream<Path> files = Files.walk(job.checkpoints(home))) {
            for (Path metadata :
                    files.filter(file -> file.endsWith("_metadata")).toList()) {
                Files.writeString(metadata, "damaged");
            }
        }
        assertThatThrownBy(() -> job.alter("RESUME")).hasStackTraceContaining("is damaged");
        assertRebuilds("2");
    }

    @Test
    void refusesACheckpointOlderThanTheTable(@TempDir Path backup) throws Exception {
        job.alter("SUSPEND");
        FileUtils.copyDirectory(job.checkpoints(home).toFile(), backup.toFile());
        job.alter("RESUME");
        assertThat(job.insert(20).counts()).isEqualTo("2 1");
        job.alter("SUSPEND");
        FileUtils.deleteDirectory(job.checkpoints(home).toFile());
        FileUtils.copyDirectory(backup.toFile(), job.checkpoints(home).toFile());
        assertThatThrownBy(() -> job.alter("RESUME")).hasStackTraceContaining("missing, or older");
        assertRebuilds("2 1");
    }

    @Test
    void commitsNothingWhileCheckpointsCannotBeWritten(@TempDir Path elsewhere) throws Exception {
        job.alter("SUSPEND");
        Path folder = job.checkpoints(home);
        Files.move(folder, elsewhere.resolve("kept"));
        Files.createFile(folder);
        assertThatThrownBy(() -> job.insert(20).alter("RESUME")).hasStackTraceContaining(folder.toString());
        assertThat(Counting.value(weir, "SELECT count(*) FROM s_n")).isEqualTo("1");
        Files.delete(folder);
        Files.move(elsewhere.resolve("kept"), folder);
        job.alter("RESUME");
        assertThat(job.counts()).isEqualTo("2 1");
    }

    @Test
    void aTableAndAnInsertResumeMidWindowAfterARestart() {
        weir.run("""
                CREATE TABLE stored (window_start timestamp PRIMARY KEY, n bigint);
                CREATE TABLE target (window_start TIMESTAMP(3), n BIGINT, PRIMARY KEY (window_start) NOT ENFORCED)
                WITH ('connector' = 'jdbc', 'url' = '%s', 'username' = '%s', 'password' = '%s',
                  'table-name' = 'public.stored', 'allowed-lateness' = '10 s');
                INSERT INTO target %s""".formatted(postgres.url(), postgres.user(), postgres.password(), job.query()));
        assertThatThrownBy(() -> weir.run("INSERT INTO target " + job.query()))
                .hasStackTraceContaining("already writes to target");
        weir.run("CALL weir.flush('target')");
        weir.close();
        weir = startWeir();

        assertThat(job.on(weir).insert(3, 20, 4).counts()).isEqualTo("2 1");
        weir.run("CALL weir.flush('target')");
        assertThat(Counting.value(weir, "SELECT n FROM stored ORDER BY window_start"))
                .isEqualTo("3\n1");
        assertThat(Counting.value(weir, "SELECT event_time FROM weir.late_rows WHERE name = 'target'"))
                .isEqualTo("2026-03-02 00:00:04");
        weir.run("STOP JOB 'target'; DROP TABLE target; DROP TABLE stored");
    }

    private void assertRebuilds(String counts) {
        job.alter("AS " + job.query());
        assertThat(job.counts()).isEqualTo(counts);
    }

    private static void directly(String sql) throws Exception {
        try (Connection connection = postgres.connect()) {
            Sql.execute(connection, sql);
        }
    }
}
