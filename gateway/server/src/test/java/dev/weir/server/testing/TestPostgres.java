package dev.weir.server.testing;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.home.Home;
import dev.weir.server.postgres.Database;
import dev.weir.server.postgres.ManagedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** One real PostgreSQL for all tests in this JVM. Roles are shared between its databases. */
public final class TestPostgres {
    private static final String PROGRAMS = "weir.postgres.programs";

    private static ManagedPostgres postgres;
    private static int databases;

    private TestPostgres() {}

    /** A new database with Weir's schema. The caller closes it. */
    public static Database newDatabase() {
        return Database.open(newEmptyDatabase());
    }

    public static synchronized PostgresAddress newEmptyDatabase() {
        if (postgres == null) {
            start();
        }
        String name = "test_" + ++databases;
        try (Connection connection = postgres.address().connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return postgres.addressOf(name);
    }

    /**
     * A server of the test's own, which closes it.
     *
     * @param major 15, which must be installed where Debian has it, or 18, which is Weir's own
     * @param settings each as in {@code postgresql.conf}
     */
    public static synchronized ManagedPostgres startOwn(Path home, int major, List<String> settings) {
        String chosen = System.setProperty(PROGRAMS, major == 18 ? "bundled" : "/usr/lib/postgresql/" + major + "/bin");
        try {
            ManagedPostgres first = ManagedPostgres.start(Home.at(home), null);
            if (settings.isEmpty()) {
                return first;
            }
            first.close();
            Files.write(home.resolve("postgres/data/postgresql.conf"), settings, StandardOpenOption.APPEND);
            return ManagedPostgres.start(Home.at(home), null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            System.getProperties().compute(PROGRAMS, (key, value) -> chosen);
        }
    }

    private static void start() {
        try {
            Path folder = Files.createTempDirectory("weir-postgres");
            postgres = ManagedPostgres.start(Home.at(folder), null);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                postgres.close();
                FileUtils.deleteQuietly(folder.toFile());
            }));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
