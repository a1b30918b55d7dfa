package dev.weir.server.testing;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.home.Home;
import dev.weir.server.postgres.Database;
import dev.weir.server.postgres.ManagedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.commons.io.FileUtils;

/** One real PostgreSQL for all tests in this JVM. Roles are shared between its databases. */
public final class TestPostgres {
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
