package dev.weir.server.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.engine.postgres.Sql;
import dev.weir.server.home.Home;
import dev.weir.server.testing.TestPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresWatchdogTest {
    private static final String CLAIMS =
            "pg_locks WHERE locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";

    @Test
    void restartsAKilledPostgresAndClaimsItAgain(@TempDir Path home) throws Exception {
        try (ManagedPostgres postgres = ManagedPostgres.start(Home.at(home), null);
                Database database = Database.open(postgres.address());
                PostgresWatchdog upkeep = new PostgresWatchdog(postgres, database)) {
            String pid = Files.readAllLines(home.resolve("postgres/data/postmaster.pid"))
                    .get(0);
            ProcessHandle.of(Long.parseLong(pid)).orElseThrow().destroyForcibly();

            Awaitility.await().atMost(Duration.ofMinutes(2)).ignoreExceptions().until(() -> {
                try (Connection connection = database.address().connect()) {
                    return Sql.first(connection, "SELECT 1 FROM " + CLAIMS, row -> true)
                            .isPresent();
                }
            });
            assertThat(Files.readAllLines(home.resolve("postgres/data/postmaster.pid"))
                            .get(0))
                    .isNotEqualTo(pid);
            assertThat(upkeep.displaced()).isNotDone();
        }
    }

    @Test
    void yieldsToAWeirThatClaimedTheDatabaseMeanwhile() throws Exception {
        try (Database first = TestPostgres.newDatabase();
                Connection connection = first.connect()) {
            Sql.execute(connection, "SELECT pg_terminate_backend(pid) FROM " + CLAIMS);
            try (Database second = Database.open(first.address());
                    PostgresWatchdog upkeep = new PostgresWatchdog(null, first)) {
                assertThat(upkeep.displaced()).succeedsWithin(Duration.ofMinutes(1));
                assertThat(second.isClaimed()).isTrue();
            }
        }
    }
}
