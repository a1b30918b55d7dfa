package dev.weir.server.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.endpoint.console.ConsoleClient;
import dev.weir.server.endpoint.rest.RestCalls;
import dev.weir.server.startup.ServerSettings;
import dev.weir.server.testing.TestWeir;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.Map;
import java.util.OptionalInt;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** PostgreSQL's trust in Weir's address does not extend to whoever can reach Weir. */
class OpenPortTest {
    @Test
    void restAndTheConsoleLetNoRoleInWithoutItsPassword(@TempDir Path home) throws Exception {
        OptionalInt anyPort = OptionalInt.of(0);
        try (TestWeir weir =
                TestWeir.start(home, new ServerSettings("0.0.0.0", 0, anyPort, anyPort, null, null, null, Map.of()))) {
            weir.run("CREATE ROLE trusted LOGIN; CREATE ROLE asked LOGIN PASSWORD 'right'");
            try (Connection postgres = weir.database().address().connect()) {
                Path rules = Path.of(Sql.first(postgres, "SHOW hba_file", row -> row.getString(1))
                        .orElseThrow());
                Files.writeString(
                        rules,
                        "local all trusted trust\nhost all trusted 127.0.0.1/32 trust\n" + Files.readString(rules));
                Sql.execute(postgres, "SELECT pg_reload_conf()");
            }
            PostgresAddress trusted =
                    new PostgresAddress(weir.database().address().url(), "trusted", "anything");
            Awaitility.await()
                    .ignoreExceptions()
                    .untilAsserted(() -> trusted.connect().close());

            assertThatThrownBy(() -> new RestCalls(weir.restPort(), "trusted", "anything").open(Map.of()))
                    .hasMessageContaining("without a password");
            assertThat(ConsoleClient.anonymous(weir.httpPort())
                            .post("/api/session", Map.of("role", "trusted", "password", "anything"))
                            .body())
                    .contains("without a password");
            for (Endpoint endpoint : Endpoint.values()) {
                try (Endpoint.Session session = endpoint.open(weir, "asked", "right")) {
                    assertThat(session.run("SELECT current_user")).containsExactly("asked");
                }
            }
        }
    }
}
