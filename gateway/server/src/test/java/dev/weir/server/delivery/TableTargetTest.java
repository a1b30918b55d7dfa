package dev.weir.server.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.Sql;
import dev.weir.server.testing.TestWeir;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A {@code jdbc} target that is written by a role with few rights, on a server with its own ways. */
class TableTargetTest {
    private final TestWeir weir = TestWeir.shared();

    @BeforeEach
    void declare() {
        weir.run("""
                CREATE TABLE s (id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                CREATE ROLE writer LOGIN PASSWORD 'pen';
                CREATE SCHEMA app;
                CREATE TABLE app.stored (id int UNIQUE);
                GRANT USAGE ON SCHEMA app TO writer;
                GRANT SELECT, INSERT ON app.stored TO writer""");
    }

    @AfterEach
    void dropWhatItMade() {
        weir.dropEverything();
    }

    private String target(String columns, String options) {
        return "CREATE TEMPORARY TABLE t (%s) WITH ('connector' = 'jdbc', 'url' = '%s', 'username' = 'writer', 'password' = 'pen', 'table-name' = 'app.stored'%s);"
                .formatted(columns, weir.database().address().url(), options);
    }

    @Test
    void aRoleThatCannotKeepTheLastCommitNeedsAKeyOrMustAcceptRepeats() {
        String live = "INSERT INTO t SELECT id FROM s;";
        assertThatThrownBy(() -> weir.run(target("id INT", "") + live))
                .hasMessageContaining("\"app\".\"weir_commits_writer\"")
                .hasStackTraceContaining("permission denied for schema app")
                .hasStackTraceContaining("'sink.delivery-guarantee' = 'at-least-once'");
        assertThat(weir.run("SELECT count(*) FROM weir.status")).isEqualTo("count\n0\n");

        weir.run(target("id INT", "") + "INSERT INTO t VALUES (1)");
        weir.run(target("id INT", ", 'sink.delivery-guarantee' = 'at-least-once'") + live
                + "INSERT INTO s VALUES (2, '2026-03-02'); STOP JOB 't'");
        weir.run(target("id INT, PRIMARY KEY (id) NOT ENFORCED", "") + live
                + "INSERT INTO s VALUES (3, '2026-03-02'); STOP JOB 't'");
        assertThat(stored()).isEqualTo("id\n1\n2\n3\n");
    }

    @Test
    void aStrangersTableOfCommitsIsNotUsed() {
        weir.run("""
                CREATE ROLE stranger;
                CREATE TABLE app.weir_commits_writer (job uuid PRIMARY KEY, name text, batch bigint, refused bigint[]);
                GRANT ALL ON app.weir_commits_writer TO writer;
                ALTER TABLE app.weir_commits_writer OWNER TO stranger""");
        String insert = target("id INT", "") + "INSERT INTO t SELECT id FROM s;";
        assertThatThrownBy(() -> weir.run(insert))
                .hasStackTraceContaining("belongs to neither its user nor the target's owner");

        weir.run("ALTER TABLE app.weir_commits_writer OWNER TO weir;" + insert
                + "INSERT INTO s VALUES (1, '2026-03-02'); STOP JOB 't'");
        assertThat(stored()).isEqualTo("id\n1\n");
    }

    @Test
    void aJobOutlastsTimeoutsLocksAndALostConnection() throws SQLException {
        weir.run("""
                GRANT CREATE ON SCHEMA app TO writer;
                ALTER ROLE writer SET statement_timeout = '1s';
                ALTER ROLE writer SET default_transaction_isolation = 'serializable';
                """ + target("id INT", "") + """
                INSERT INTO t SELECT id FROM s;
                SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'writer';
                INSERT INTO s VALUES (1, '2026-03-02');
                CALL weir.flush('t')""");
        try (Connection obstacle = weir.connect()) {
            Sql.execute(obstacle, "BEGIN; LOCK app.stored");
            weir.run("INSERT INTO s VALUES (2, '2026-03-02')");
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(weir.run("SELECT state, error FROM weir.status"))
                            .contains("running", "lock timeout"));
        }
        weir.run("CALL weir.flush('t')");
        assertThat(stored()).isEqualTo("id\n1\n2\n");
    }

    @Test
    void aStatementSetStartsNothingIfOneTargetCannotBeWritten() {
        weir.run(
                "REVOKE INSERT ON app.stored FROM writer; CREATE TABLE other (id INT) WITH ('connector' = 'blackhole')");

        assertThatThrownBy(
                        () -> weir.run(
                                target("id INT", "")
                                        + "EXECUTE STATEMENT SET BEGIN INSERT INTO other SELECT id FROM s; INSERT INTO t SELECT id FROM s; END"))
                .hasStackTraceContaining("permission denied for table stored");
        assertThat(weir.run("SELECT count(*) FROM weir.status")).isEqualTo("count\n0\n");
    }

    private String stored() {
        return weir.run("SELECT id FROM app.stored ORDER BY id");
    }
}
