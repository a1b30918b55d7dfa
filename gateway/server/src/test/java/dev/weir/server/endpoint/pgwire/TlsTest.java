package dev.weir.server.endpoint.pgwire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.endpoint.pgwire.PostgresEndpoint.Certificate;
import dev.weir.server.home.Home;
import dev.weir.server.job.Counting;
import dev.weir.server.postgres.Database;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.postgres.PostgresUrl;
import dev.weir.server.startup.ServerSettings;
import dev.weir.server.testing.Program;
import dev.weir.server.testing.TestPostgres;
import dev.weir.server.testing.TestWeir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
    @TempDir
    Path dir;

    /** With the same certificate on both legs, even SCRAM's channel binding holds through the proxy. */
    @Test
    void encryptsBothLegs() throws IOException, SQLException {
        Program.Result made = Program.run(new ProcessBuilder(
                        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=weir -addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.crt"
                                .split(" "))
                .directory(dir.toFile()));
        assertThat(made.status()).as(made.err()).isZero();
        String verified = "?sslmode=verify-full&sslrootcert=" + dir.resolve("server.crt");

        Home home = Home.at(dir.resolve("postgres"));
        try (ManagedPostgres plain = ManagedPostgres.start(home, "secret");
                Connection connection = plain.address().connect()) {
            Sql.execute(connection, "ALTER SYSTEM SET ssl = on");
        }
        Path data = home.path().resolve("postgres/data");
        for (String name : List.of("server.key", "server.crt")) {
            Files.setOwner(Files.copy(dir.resolve(name), data.resolve(name)), Files.getOwner(data));
        }

        try (ManagedPostgres postgres = ManagedPostgres.start(home, null);
                TestWeir weir = TestWeir.start(
                        dir.resolve("weir"),
                        new ServerSettings(
                                ServerSettings.LOOPBACK,
                                0,
                                OptionalInt.empty(),
                                OptionalInt.empty(),
                                new Certificate(dir.resolve("server.crt"), dir.resolve("server.key")),
                                new PostgresAddress(
                                        postgres.address().url().replaceFirst("\\?.*", "") + verified,
                                        "weir",
                                        "secret"),
                                null,
                                Map.of()))) {
            for (String security : List.of(verified + "&channelBinding=require", "?sslmode=disable")) {
                try (Connection client =
                        DriverManager.getConnection(weir.address().url() + security, "weir", "secret")) {
                    assertThat(Sql.first(
                                    client,
                                    "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()",
                                    row -> row.getBoolean(1)))
                            .contains(true);
                }
            }
            assertThat(new Counting(weir, "s").create().insert(1, 2, 11).counts())
                    .isEqualTo("2");
            assertThat(weir.run("SELECT bool_and(ssl) AS all FROM pg_stat_ssl")).isEqualTo("all\nt\n");

            // The certificate names the address, and not "localhost". Without it, no authority vouches for the server.
            String url = postgres.address().url().replaceFirst("\\?.*", "?user=weir&password=secret");
            String authority = dir.resolve("server.crt").toString();
            PostgresUrl.parse(
                            url + "&channel_binding=require",
                            Map.of("PGSSLMODE", "verify-full", "PGSSLROOTCERT", authority))
                    .connect()
                    .close();
            assertRefused(
                    url.replace("127.0.0.1", "localhost"),
                    Map.of("PGSSLMODE", "verify-full", "PGSSLROOTCERT", authority),
                    "could not be verified");
            assertRefused(url, Map.of("PGSSLROOTCERT", "system"), "certification path");
        }
    }

    @Test
    void refusesAServerWithoutTlsWhenAnySettingAsksForIt() {
        PostgresAddress plain = TestPostgres.newEmptyDatabase();
        String url = plain.url().replaceFirst("\\?.*", "?user=weir&password=" + plain.password());
        assertRefused(url + "&channel_binding=require", Map.of(), "does not support SSL");
        assertRefused(url + "&requiressl=1", Map.of(), "does not support SSL");
        assertRefused(url, Map.of("PGSSLMODE", "verify-full"), "does not support SSL");
        assertRefused(url, Map.of("PGCHANNELBINDING", "require"), "does not support SSL");
        assertRefused(url + "&channel_binding=require&sslmode=disable", Map.of(), "SSL is not in use");
        assertRefused(url + "&require_auth=md5", Map.of(), "not allowed");
    }

    private static void assertRefused(String url, Map<String, String> environment, String cause) {
        assertThatThrownBy(() -> Database.open(PostgresUrl.parse(url, environment)))
                .hasMessageStartingWith("Weir could not use PostgreSQL")
                .hasStackTraceContaining(cause);
    }

    @Test
    void declinesWithoutACertificate() {
        PostgresAddress plain = TestWeir.shared().address();
        assertThatThrownBy(() ->
                        DriverManager.getConnection(plain.url() + "?sslmode=require", plain.user(), plain.password()))
                .hasMessageContaining("does not support SSL");
    }
}
