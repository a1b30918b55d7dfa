package dev.weir.server.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weir.server.endpoint.rest.RestCalls;
import dev.weir.server.testing.TestWeir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class SessionsTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @Test
    void aSessionsPlaceIsFreedWhenItsClientLeavesOrFallsSilent() throws Exception {
        Path home = Files.createTempDirectory("weir-sessions");
        Map<String, String> settings = Map.of(
                "sql-gateway.session.max-num", "1",
                "sql-gateway.session.idle-timeout", "200 ms",
                "sql-gateway.session.check-interval", "100 ms");
        try (TestWeir weir = TestWeir.start(home, settings)) {
            try (Connection first = weir.connect()) {
                first.createStatement().execute("SHOW TABLES");
                assertThatThrownBy(() -> weir.run("SHOW TABLES")).hasMessageContaining("Flink sessions open");
                assertThat(weir.run("SELECT 1 AS n")).isEqualTo("n\n1\n");
            }

            RestCalls silent = new RestCalls(
                    weir.restPort(), weir.address().user(), weir.address().password());
            // Flink refuses this value only once the session has a place, which must then be freed.
            await().atMost(PATIENCE)
                    .untilAsserted(
                            () -> assertThatThrownBy(() -> silent.open(Map.of("execution.runtime-mode", "automatic")))
                                    .hasMessageContaining("status=400"));
            await().atMost(PATIENCE).ignoreExceptions().until(() -> silent.open(Map.of()) != null);

            await().atMost(PATIENCE)
                    .ignoreExceptions()
                    .until(() -> weir.run("SHOW VIEWS").equals("view name\n"));
            assertThat(silent.send("GET", silent.session(), null).status()).isEqualTo(404);
        } finally {
            FileUtils.deleteQuietly(home.toFile());
        }
    }
}
