package dev.weir.server.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.Program;
import dev.weir.server.testing.WeirProcess;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateBeyondTheHeapTest {
    @Test
    void aJobThatOutgrowsTheHeapStartsAgainOnDisk(@TempDir Path home) {
        ProcessBuilder weir = WeirProcess.command(List.of("run", "--home", home.toString(), "--csv", "-"));
        weir.environment().put("_JAVA_OPTIONS", "-Xmx256m");
        // The input is tiny, but its rows grow to 400 MB, all of which wait in state until the input ends.
        Program.Result result = Program.start(weir, """
                CREATE TABLE s (id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                INSERT INTO s SELECT i, '2026-03-02' FROM generate_series(1000, 4999) i;
                SELECT SUM(CHAR_LENGTH(longest)) AS characters FROM (
                  SELECT MAX(REPEAT(CAST(id AS STRING), 25000)) OVER (PARTITION BY id ORDER BY ts) AS longest FROM s);
                """).finish();

        assertThat(result.out()).as(result.err()).isEqualTo("characters\n400000000\n");
    }
}
