package dev.weir.server.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnFunctionsTest {
    private static final Path EXAMPLE = Path.of(System.getProperty("weir.checkout"), "sql", "own-functions");

    @Test
    void theExampleBuildsAndRunsAndItsAggregateMerges(@TempDir Path dir) throws IOException {
        String classes = dir.resolve("classes").toString();
        String jar = dir.resolve("own.jar").toString();
        run(
                "javac",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes,
                source("MaskCard"),
                source("WeightedAvg"));
        run("jar", "cf", jar, "-C", classes, ".");
        String script = Files.readString(EXAMPLE.resolve("functions.sql")).replace("target/own-functions.jar", jar);

        TestWeir weir = TestWeir.shared();
        try {
            assertThat(weir.run(script)).isEqualTo("card,unit_price\n************1234,2.5\n");
            assertThat(weir.run("""
                    CREATE TABLE s (price DOUBLE, units INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);
                    INSERT INTO s VALUES (2, 3, '2026-03-02 00:00'), (4, 1, '2026-03-02 00:01');
                    SELECT weighted_avg(price, units) AS mean
                    FROM HOP(TABLE s, DESCRIPTOR(ts), INTERVAL '1' MINUTE, INTERVAL '2' MINUTE)
                    GROUP BY window_start, window_end ORDER BY mean""")).isEqualTo("mean\n2\n2.5\n4\n");
        } finally {
            weir.run("DROP FUNCTION IF EXISTS mask_card; DROP FUNCTION IF EXISTS weighted_avg");
            weir.dropEverything();
        }
    }

    private static String source(String name) {
        return EXAMPLE.resolve(name + ".java").toString();
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .as(tool)
                .isZero();
    }
}
