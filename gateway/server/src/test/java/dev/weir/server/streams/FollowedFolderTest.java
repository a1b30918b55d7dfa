package dev.weir.server.streams;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FollowedFolderTest extends LiveFixture {
    @TempDir
    Path folder;

    @Test
    void aRotatedLogCountsEachLineOnceAndOnlyWhenItIsWhole() throws IOException {
        Path log = Files.writeString(folder.resolve("app.log"), "1\n12");
        weir.run(
                "CREATE TABLE s (id INT) WITH ('connector' = 'filesystem', 'path' = '" + folder + "', 'format' = 'csv',"
                        + " 'source.monitor-interval' = '1 h', 'source.path.regex-pattern' = '.*[.]log', 'source.finished-after' = '1 h');"
                        + "CREATE MATERIALIZED TABLE t AS SELECT id FROM s");
        String ids = "SELECT string_agg(id::text, ' ' ORDER BY id) FROM t";
        assertThat(flushed(ids)).isEqualTo("1");
        Files.copy(Files.writeString(log, "345\n2\n", APPEND), folder.resolve("app.log.1"));
        Files.writeString(log, "3\n");
        assertThat(flushed(ids)).isEqualTo("1 2 3 12345");

        weir.run("ALTER MATERIALIZED TABLE t SUSPEND");
        Files.move(folder.resolve("app.log.1"), folder.resolve("app.log.2"));
        Files.move(Files.writeString(log, "4\n", APPEND), folder.resolve("app.log.1"));
        Files.setLastModifiedTime(
                Files.writeString(log, "5"), FileTime.from(Instant.now().minusSeconds(7200)));
        weir.run("ALTER MATERIALIZED TABLE t RESUME");
        assertThat(flushed(ids)).isEqualTo("1 2 3 4 5 12345");
        assertThat(rows("SELECT rows_in, rows_rejected FROM weir.status")).isEqualTo("6,0");
    }

    @Test
    void aLineThatGrowsAfterItWasCountedIsToldOfAndARebuildMendsIt() throws IOException {
        Path log = Files.writeString(folder.resolve("app.log"), "1\n12");
        weir.run(
                "CREATE TABLE s (id INT) WITH ('connector' = 'filesystem', 'path' = '" + folder + "', 'format' = 'csv',"
                        + " 'source.monitor-interval' = '1 h', 'source.finished-after' = '0 s');"
                        + "CREATE MATERIALIZED TABLE t AS SELECT id FROM s");
        String ids = "SELECT string_agg(id::text, ' ' ORDER BY id) FROM t";
        assertThat(flushed(ids)).isEqualTo("1 12");
        Files.writeString(log, "345\n2\n", APPEND);
        assertThat(flushed("SELECT raw FROM weir.rejected_rows")).isEqualTo("345");
        assertThat(rows("SELECT notices FROM weir.status")).contains("counted before it was whole", "line 2");
        weir.run("ALTER MATERIALIZED TABLE t AS SELECT id FROM s");
        assertThat(rows(ids)).isEqualTo("1 2 12345");
    }

    @Test
    void aRebuildAndARefreshReadTheGenerationsThatThePathLeavesOut() throws IOException {
        Path log = followLog(1, 11);
        Files.move(log, folder.resolve("app.log.1"));
        Files.writeString(log, lines(12, 21));
        flushBoth();
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(folder.resolve("app.log.2.gz")))) {
            Files.copy(folder.resolve("app.log.1"), packed);
        }
        Files.delete(folder.resolve("app.log.1"));
        Files.copy(log, folder.resolve("app.log.1"));
        Files.writeString(log, lines(22, 31));
        flushBoth();
        assertThat(rows(WINDOWS)).isEqualTo("0=1 10=2 20=2");

        for (String change : List.of("AS " + COUNTS, "REFRESH", "AS " + COUNTS)) {
            weir.run("ALTER MATERIALIZED TABLE t " + change);
            assertThat(rows(WINDOWS)).as(change).isEqualTo("0=1 10=2 20=2");
        }
        weir.run("ALTER MATERIALIZED TABLE plain AS SELECT ts, 1 AS n FROM s");
        assertThat(rows("SELECT sum(n) FROM plain")).isEqualTo("6");
    }

    @Test
    void theRowsOfARewrittenLogAreHistory() throws IOException {
        Files.writeString(followLog(1, 11), lines(12, 21, 31));
        flushBoth();
        for (String change : List.of("REFRESH", "AS " + COUNTS)) {
            weir.run("ALTER MATERIALIZED TABLE t " + change);
            assertThat(rows(WINDOWS)).as(change).isEqualTo("0=1 10=2 20=1");
        }
        assertThatThrownBy(() -> weir.run("ALTER MATERIALIZED TABLE plain AS SELECT ts, 1 AS n FROM s"))
                .hasStackTraceContaining("would lose history");
        assertThat(rows("SELECT count(*) FROM plain")).isEqualTo("5");
    }

    private Path followLog(int... seconds) throws IOException {
        Path log = Files.writeString(folder.resolve("app.log"), lines(seconds));
        weir.run("CREATE TABLE s (ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'filesystem', 'path' = '"
                + log + "', 'format' = 'csv', 'source.monitor-interval' = '1 h');"
                + CREATE_COUNTS + "; CREATE MATERIALIZED TABLE plain AS SELECT ts FROM s");
        flushBoth();
        return log;
    }

    private void flushBoth() {
        weir.run("CALL weir.flush('t'); CALL weir.flush('plain')");
    }

    private static String lines(int... seconds) {
        return IntStream.of(seconds).mapToObj(second -> time(second) + "\n").collect(Collectors.joining());
    }

    @Test
    void readsEachRowOfAFileThatGrowsByPartsOfLines() throws IOException, InterruptedException {
        weir.run(
                "CREATE TABLE s (id INT) WITH ('connector' = 'filesystem', 'path' = '" + folder
                        + "', 'format' = 'csv', 'source.monitor-interval' = '20 ms'); CREATE MATERIALIZED TABLE t AS SELECT id FROM s");
        String text =
                IntStream.range(100_000, 101_000).mapToObj(id -> id + "\n").collect(Collectors.joining());
        Random random = new Random(2);
        for (int from = 0, to; from < text.length(); from = to) {
            to = Math.min(text.length(), from + 1 + random.nextInt(200));
            Files.writeString(folder.resolve("log.csv"), text.substring(from, to), CREATE, APPEND);
            Thread.sleep(random.nextInt(30));
        }
        assertThat(flushed("SELECT count(*), count(DISTINCT id), min(id), max(id) FROM t"))
                .isEqualTo("1000,1000,100000,100999");
    }
}
