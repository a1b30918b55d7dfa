package dev.weir.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.testing.Program;
import dev.weir.server.testing.Program.Result;
import dev.weir.server.testing.TestPostgres;
import dev.weir.server.testing.Waits;
import dev.weir.server.testing.WeirProcess;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code run} and {@code serve} as the processes that a user starts. */
class CommandsTest {
    @TempDir
    Path dir;

    @Test
    void aHomeHasOneServerWhichRunsShareAndAKillDoesNotSpoil() throws IOException {
        Path home = dir.resolve("my home");
        try (WeirProcess server = WeirProcess.start(home)) {
            assertThat(weir("", "serve", "--home", "my home").finish().err())
                    .startsWith("weir: error: Another Weir is already running on ");
            assertThat(weir("SELECT 1", "run", "--home", "my home", "--flink", "127.0.0.1:1", "-")
                            .finish()
                            .err())
                    .contains("was not started with this --flink");

            Files.writeString(
                    dir.resolve("windows.sql"),
                    "\uFEFFCREATE TABLE s (n INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts);\r\n"
                            + "COPY s FROM STDIN (FORMAT csv);\r\n7,2026-03-02\r\n\\.\r\nSELECT n, 'é' AS e FROM s;\r\n"
                            + "SELECT n,\r\n  `m` FROM s;\r\nDROP TABLE s;\r\n");
            Result failed = weir("", "run", "--home", "my home", "windows.sql").finish();
            assertThat(failed.out()).isEqualTo(" n | e\n---+---\n 7 | é\n(1 row)\n\n");
            assertThat(failed.err()).startsWith("windows.sql:7:3: error: ").doesNotContain("Exception");
            assertThat(failed.status()).isEqualTo(1);

            Program sleeper = weir("SELECT pg_sleep(602); DROP TABLE s", "run", "--home", "my home", "-");
            Waits.untilRunning(server, "pg_sleep(602)", true);
            sleeper.signal("TERM");
            assertThat(sleeper.finish())
                    .isEqualTo(new Result(143, "", "<stdin>:1:1: error: canceling statement due to user request\n"));

            server.kill();
            assertThat(weir("SELECT n FROM s; SHOW TABLES", "run", "--csv", "--home", "my home", "-")
                            .finish())
                    .isEqualTo(new Result(0, "n\n7\ntable name\ns\n", ""));
            assertThat(home.resolve("postgres/data/postmaster.pid")).doesNotExist();
        }
    }

    @Test
    void theReadmesExamplePrintsWhatItShows() throws IOException {
        Path checkout = Path.of(System.getProperty("weir.checkout"));
        String readme = Files.readString(checkout.resolve("README.md"));
        List<String> arguments = List.of("run", "--home", dir.resolve("home").toString(), "examples/payments.sql");
        Result result = Program.run(WeirProcess.command(arguments).directory(checkout.toFile()));
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(readme).contains("```text\n" + result.out().stripTrailing() + "\n```");
        String script = Files.readString(checkout.resolve("examples/payments.sql"));
        assertThat(readme).contains(script.substring(script.indexOf("CREATE")));
    }

    @Test
    void aConnectorsErrorRevealsNoSecretInTheLog() throws IOException {
        Result result = weir("""
                CREATE TABLE odd (n INT) WITH ('connector' = 'jdbc', 'table-name' = 'odd',
                  'url' = 'jdbc:postgresql://127.0.0.1:no-port/odd?password=swordfish');
                SELECT n FROM odd;
                """, "run", "-").finish();
        assertThat(result.status()).isOne();
        assertThat(result.err()).doesNotContain("swordfish");
        assertThat(dir.resolve(".weir/logs/weir-0.log"))
                .content(StandardCharsets.UTF_8)
                .contains("password=******")
                .doesNotContain("swordfish");
    }

    @Test
    void runsOnAnotherPostgres() {
        PostgresAddress other = TestPostgres.newEmptyDatabase();
        String uri = other.url().replace("jdbc:postgresql://", "postgresql://weir:" + other.password() + "@");
        Result result = weir("SELECT current_schema, count(*) FROM weir.status", "run", "--csv", "--postgres", uri, "-")
                .finish();

        assertThat(result).isEqualTo(new Result(0, "current_schema,count\npublic,0\n", ""));
        assertThat(dir.resolve(".weir/postgres")).doesNotExist();
    }

    @Test
    void aMissingScriptStartsNothing() {
        assertThat(weir("", "run", "absent.sql").finish())
                .isEqualTo(new Result(1, "", "weir: error: The script absent.sql does not exist.\n"));
        assertThat(dir).isEmptyDirectory();
    }

    private Program weir(String input, String... arguments) {
        return Program.start(WeirProcess.command(List.of(arguments)).directory(dir.toFile()), input);
    }
}
