package dev.weir.server.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.server.testing.TestWeir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserFunctionsTest {
    @Test
    void functionsAndTheJobsThatCallThemSurviveARestartWithoutTheirJar() throws Exception {
        // PostgreSQL's own account must be able to pass through, which a JUnit folder forbids.
        Path home = Files.createTempDirectory("weir-functions");
        try {
            Path build = Files.createDirectory(home.resolve("build"));
            try (TestWeir weir = TestWeir.start(home, Map.of())) {
                weir.run("""
                        CREATE FUNCTION Shout AS 'example.Shout' USING JAR '%1$s';
                        ADD JAR '%1$s';
                        CREATE FUNCTION longest AS 'example.Longest';
                        CREATE TABLE words (word STRING, ts TIMESTAMP(3), loud AS shout(word), WATERMARK FOR ts AS ts);
                        CREATE MATERIALIZED TABLE best AS
                        SELECT window_start, longest(loud) AS word
                        FROM TABLE(TUMBLE(TABLE words, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                        GROUP BY window_start, window_end;
                        INSERT INTO words VALUES ('weir', '2026-03-02 00:00:01');
                        CALL weir.flush('best')""".formatted(FunctionJar.build(build)));
            }
            FileUtils.deleteDirectory(build.toFile());
            FileUtils.deleteDirectory(home.resolve("jars").toFile());

            try (TestWeir weir = TestWeir.start(home, Map.of())) {
                assertThat(weir.run("""
                        INSERT INTO words VALUES ('dam', '2026-03-02 00:00:02'), ('next', '2026-03-02 00:01:00');
                        CALL weir.flush('best');
                        SELECT word FROM best;
                        SELECT shout('hello') AS said""").lines().filter(line -> !line.isEmpty()))
                        .containsExactly("word", "weir!", "said", "hello!");
                assertThatThrownBy(() -> weir.run("DROP FUNCTION shout"))
                        .hasMessageContaining("is in use by the job \"best\"");
                assertThat(weir.run("""
                        DROP MATERIALIZED TABLE best;
                        DROP FUNCTION shout;
                        DROP FUNCTION longest;
                        SELECT count(*) AS jars FROM weir.jars""")).isEqualTo("jars\n0\n");
            }
        } finally {
            FileUtils.deleteQuietly(home.toFile());
        }
    }

    @Test
    void aTemporaryFunctionServesOnlyItsSessionsQueries(@TempDir Path folder) throws Exception {
        String create =
                "CREATE TEMPORARY FUNCTION loud AS 'example.Shout' USING JAR '" + FunctionJar.build(folder) + "';";

        assertThat(TestWeir.shared().run(create + "SELECT loud('a') AS said")).isEqualTo("said\na!\n");
        assertThatThrownBy(
                        () -> TestWeir.shared().run(create + "CREATE MATERIALIZED TABLE m AS SELECT loud('a') AS said"))
                .hasMessageContaining("\"loud\" is temporary");
    }

    @Test
    void aFunctionThatCannotWorkIsRefusedAtOnce(@TempDir Path folder) throws Exception {
        TestWeir weir = TestWeir.shared();
        Path jar = FunctionJar.build(folder);
        Map.of(
                        "f AS 'example.Whisper' USING JAR '" + jar + "'",
                        "Class example.Whisper is in none",
                        "f AS 'java.lang.String'",
                        "Class java.lang.String is not a Flink function",
                        "f AS 'example.Shout' USING JAR '" + folder.resolve("none.jar") + "'",
                        "is not a jar",
                        "ifnull AS 'example.Shout' USING JAR '" + jar + "'",
                        "A built-in function named \"ifnull\"")
                .forEach((function, reason) -> assertThatThrownBy(() -> weir.run("CREATE FUNCTION " + function))
                        .hasMessageContaining(reason));
        assertThat(weir.run("SELECT count(*) AS n FROM weir.functions")).isEqualTo("n\n0\n");
    }
}
