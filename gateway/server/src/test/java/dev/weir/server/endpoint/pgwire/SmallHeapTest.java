package dev.weir.server.endpoint.pgwire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.WeirProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What is too large for a heap of 384 MB is turned away, and takes nothing else with it. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SmallHeapTest {
    private static WeirProcess weir;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        weir = WeirProcess.startWithHeap("384m", home);
    }

    @AfterAll
    static void stop() {
        weir.close();
    }

    @Test
    void aHugeStoredRowIsRejected() {
        weir.run("""
                CREATE TABLE s (id INT, body STRING, parts ARRAY<STRING>, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                CREATE MATERIALIZED TABLE lengths AS SELECT id, CHAR_LENGTH(body) AS n, CARDINALITY(parts) AS m FROM s;
                CREATE MATERIALIZED TABLE ids AS SELECT id FROM s;
                INSERT INTO s VALUES (1, repeat('x', 200000000), NULL, '2026-03-02'),
                    (2, repeat('x', 10000000), ARRAY[repeat('x', 10000000)], '2026-03-02'),
                    (3, repeat('x', 1000000), '{a}', '2026-03-02');
                CALL weir.flush('lengths');
                CALL weir.flush('ids');
                """);
        assertThat(weir.run("SELECT * FROM lengths")).isEqualTo("id,n,m\n3,1000000,1\n");
        assertThat(weir.run("SELECT count(*) FROM ids")).isEqualTo("count\n3\n");
        assertThat(weir.run("SELECT name, position, reason FROM weir.rejected_rows ORDER BY 2"))
                .isEqualTo("""
                name,position,reason
                lengths,s row 1,The row is longer than the limit of 16 MiB.
                lengths,s row 2,The row is longer than the limit of 16 MiB.
                """);
    }

    @Test
    void largeStatementsAtOnceRunOrAreRefused() throws Exception {
        String sql = "SELECT length('" + "x".repeat(60 << 20) + "')";
        Callable<String> send = () -> {
            try (Connection connection = weir.connect();
                    Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                try {
                    statement.execute(sql);
                    return "ran";
                } catch (SQLException e) {
                    assertThat(statement.execute("SELECT 1")).isTrue();
                    return e.getSQLState();
                }
            }
        };
        ExecutorService clients = Executors.newFixedThreadPool(8);
        List<String> outcomes = new ArrayList<>();
        try {
            for (Future<String> outcome : clients.invokeAll(Collections.nCopies(8, send))) {
                outcomes.add(outcome.get());
            }
        } finally {
            clients.shutdown();
        }
        assertThat(outcomes).contains("ran").isSubsetOf("ran", "53200");
        assertThat(send.call()).isEqualTo("ran");
    }
}
