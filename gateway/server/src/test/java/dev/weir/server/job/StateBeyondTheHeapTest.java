package dev.weir.server.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.Program;
import dev.weir.server.testing.WeirProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateBeyondTheHeapTest {
    @Test
    void aJobThatOutgrowsTheHeapStartsAgainOnDisk(@TempDir Path home, @TempDir Path input) throws IOException {
        Path rows = Files.write(
                input.resolve("rows.csv"),
                IntStream.range(1000, 5000)
                        .mapToObj(id -> id + ",2026-03-02 00:00:00")
                        .toList());
        ProcessBuilder weir = WeirProcess.command(List.of("run", "--home", home.toString(), "--csv", "-"));
        weir.environment().put("_JAVA_OPTIONS", "-Xmx256m");
        // The input is tiny, but its rows grow to 400 MB, all of which wait in state until the input ends.
        Program.Result result = Program.start(weir, """
                CREATE TABLE s (id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts)
                WITH ('connector' = 'filesystem', 'format' = 'csv', 'path' = '%s');
                SELECT SUM(CHAR_LENGTH(longest)) AS characters FROM (
                  SELECT MAX(REPEAT(CAST(id AS STRING), 25000)) OVER (PARTITION BY id ORDER BY ts) AS longest FROM s);
                """.formatted(rows)).finish();

        assertThat(result.out()).as(result.err()).isEqualTo("characters\n400000000\n");
    }
}
