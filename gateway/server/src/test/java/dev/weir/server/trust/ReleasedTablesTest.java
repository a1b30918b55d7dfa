package dev.weir.server.trust;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.server.testing.TestWeir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens dumps in which 0.1.0 made tables with types and spellings that have since changed. */
class ReleasedTablesTest {
    private static final Path DUMP = Path.of(
            System.getProperty("weir.checkout"),
            "gateway/server/src/test/resources/saved-homes/1-read-once/database.sql");

    /** Flink 2.2 stored every column of times as a TIME(0), in plans and in state. */
    @Test
    void aJobOverTimesOfDayGoesOn(@TempDir Path folder) throws Exception {
        Path saved = DUMP.getParent().resolveSibling("1-times");
        Path home = folder.resolve("home");
        Dumps.restoreInto(
                home, Files.readString(saved.resolve("database.sql")).replace("${folder}", folder.toString()));
        FileUtils.copyDirectory(
                saved.resolve("checkpoints").toFile(),
                home.resolve("flink/checkpoints").toFile());
        Files.writeString(
                Files.createDirectory(folder.resolve("shifts")).resolve("2.csv"), "b,10:00:01,2026-03-02 00:00:02.5\n");
        try (TestWeir weir = TestWeir.start(home, Map.of())) {
            assertThat(weir.run("ALTER MATERIALIZED TABLE latest RESUME; CALL weir.flush('latest'); TABLE latest"))
                    .isEqualTo("began,seen,n\n10:00:01,00:00:02.5,2\n");
        }
    }

    @Test
    void theyKeepTheirTypesAndMeaningsUntilTheyAreAltered(@TempDir Path folder) throws Exception {
        Path home = folder.resolve("home");
        Dumps.restoreInto(home, Files.readString(DUMP).replace("${folder}", folder.toString()));
        Files.writeString(folder.resolve("numbers.csv"), "k,v,ts\na,1,2026-03-02 00:00:01\na,4,2026-03-02 00:00:02\n");
        try (TestWeir weir = TestWeir.start(home, Map.of())) {
            assertThat(weir.run("""
                    ALTER MATERIALIZED TABLE over_view REFRESH;
                    ALTER MATERIALIZED TABLE read_once REFRESH;
                    SELECT total, pg_typeof(total), mean FROM over_view;
                    SELECT * FROM read_once"""))
                    .isEqualTo("total,pg_typeof,mean\n5,integer,2\nk,total,spread,dow,whole\na,5,2,2,3\n");

            assertThat(weir.run("SELECT mean FROM means; SELECT MAX(dow) AS dow FROM numbers"))
                    .isEqualTo("mean\n2.5000000000000000\ndow\n2\n");

            assertThat(weir.run("""
                    ALTER MATERIALIZED TABLE over_view AS SELECT * FROM means;
                    ALTER MATERIALIZED TABLE over_view REFRESH;
                    SELECT total, pg_typeof(total), mean FROM over_view""")).isEqualTo("total,pg_typeof,mean\n5,bigint,2.5000000000000000\n");
        }
    }
}
