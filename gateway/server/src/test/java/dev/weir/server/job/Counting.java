package dev.weir.server.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.WeirClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** A stored stream, and a live table of the same name plus "_n" that counts its rows in windows of 10 seconds. */
public record Counting(WeirClient weir, String stream) {
    public Counting create() {
        weir.run("CREATE TABLE " + stream + " (ts TIMESTAMP(3), WATERMARK FOR ts AS ts);" + "CREATE MATERIALIZED TABLE "
                + table() + " AS " + query());
        return this;
    }

    Counting on(WeirClient restarted) {
        return new Counting(restarted, stream);
    }

    String table() {
        return stream + "_n";
    }

    public String query() {
        return "SELECT window_start, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE " + stream
                + ", DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end";
    }

    public Counting insert(int... seconds) {
        weir.run(Arrays.stream(seconds)
                .mapToObj(second -> "(timestamp '2026-03-02' + interval '" + second + " s')")
                .collect(Collectors.joining(", ", "INSERT INTO " + stream + " VALUES ", "")));
        return this;
    }

    public void alter(String action) {
        weir.run("ALTER MATERIALIZED TABLE " + table() + " " + action);
    }

    /** Flushes, and gives each window's count in order. */
    public String counts() {
        weir.run("CALL weir.flush('" + table() + "')");
        return value(weir, "SELECT string_agg(n::text, ' ' ORDER BY window_start) FROM " + table());
    }

    public void awaitStatus(String... parts) {
        await(() -> assertThat(value(
                        weir,
                        "SELECT concat_ws(' ', state, waiting_for, error) FROM weir.status WHERE name = '" + table()
                                + "'"))
                .contains(parts));
    }

    Path checkpoints(Path home) {
        return checkpointRoot(weir, home)
                .resolve(value(weir, "SELECT id FROM weir.jobs WHERE published AND name = '" + table() + "'"));
    }

    static void awaitNoLeftovers(WeirClient weir, Path home) {
        await(() -> {
            assertThat(
                            value(
                                    weir,
                                    "SELECT (SELECT count(*) FROM pg_tables WHERE schemaname = 'weir_work') + (SELECT count(*) FROM weir.jobs WHERE NOT published)"))
                    .isEqualTo("0");
            assertThat(String.valueOf(countFolders(checkpointRoot(weir, home))))
                    .isEqualTo(value(weir, "SELECT count(*) FROM weir.jobs WHERE live"));
        });
    }

    public static String value(WeirClient weir, String query) {
        return weir.run(query).lines().skip(1).collect(Collectors.joining("\n"));
    }

    static void await(ThrowingRunnable assertion) {
        Awaitility.await().atMost(Duration.ofMinutes(2)).untilAsserted(assertion);
    }

    private static Path checkpointRoot(WeirClient weir, Path home) {
        return home.resolve("flink/checkpoints").resolve(value(weir, "SELECT id FROM weir.installation"));
    }

    private static long countFolders(Path root) throws IOException {
        try (Stream<Path> folders = Files.list(root)) {
            return folders.count();
        }
    }
}
