package dev.weir.server.testing;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.access.Secrets;
import dev.weir.server.home.Home;
import dev.weir.server.postgres.Database;
import dev.weir.server.startup.Server;
import dev.weir.server.startup.ServerSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.commons.io.FileUtils;

/** A whole Weir inside the test's JVM, with its own managed PostgreSQL. */
public final class TestWeir implements WeirClient, AutoCloseable {
    private static TestWeir shared;

    private final Server server;

    private TestWeir(Server server) {
        this.server = server;
    }

    /** One for all tests, which must not close it, and must drop what they make: see {@link #dropEverything()}. */
    public static synchronized TestWeir shared() {
        if (shared == null) {
            try {
                Path home = Files.createTempDirectory("weir-shared");
                shared = start(home, Map.of());
                Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                    shared.close();
                    FileUtils.deleteQuietly(home.toFile());
                }));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    /** A Weir of the test's own, which it may close and start again on the same home. */
    public static TestWeir start(Path home, Map<String, String> flinkSettings) {
        return start(
                home,
                new ServerSettings(
                        ServerSettings.LOOPBACK,
                        0,
                        OptionalInt.of(0),
                        OptionalInt.of(0),
                        null,
                        null,
                        null,
                        flinkSettings));
    }

    /** As with {@code --postgres}, and with only the PostgreSQL endpoint. */
    public static TestWeir start(Path home, PostgresAddress postgres) {
        OptionalInt none = OptionalInt.empty();
        return start(home, new ServerSettings(ServerSettings.LOOPBACK, 0, none, none, null, postgres, null, Map.of()));
    }

    public static TestWeir start(Path home, ServerSettings settings) {
        return new TestWeir(Server.start(Home.at(home), settings, new Secrets()));
    }

    public Server server() {
        return server;
    }

    @Override
    public PostgresAddress address() {
        return server.address();
    }

    public int restPort() {
        return server.restPort().orElseThrow();
    }

    public int httpPort() {
        return server.httpPort().orElseThrow();
    }

    /** Straight to PostgreSQL, past the endpoint. */
    public Database database() {
        return server.database();
    }

    /** The options of a {@code jdbc} table in that database, but for its 'table-name'. */
    public String jdbcOptions() {
        PostgresAddress postgres = database().address();
        return "'connector' = 'jdbc', 'url' = '%s', 'username' = '%s', 'password' = '%s'"
                .formatted(postgres.url(), postgres.user(), postgres.password());
    }

    /** Drops every job, stream, table, function, schema and role that tests have made. */
    public void dropEverything() {
        Leftovers.drop(this);
    }

    @Override
    public void close() {
        server.close();
    }
}
