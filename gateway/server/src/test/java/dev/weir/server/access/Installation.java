package dev.weir.server.access;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.startup.ServerSettings;
import dev.weir.server.testing.TestPostgres;
import dev.weir.server.testing.TestWeir;
import dev.weir.server.testing.WeirClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.commons.io.FileUtils;
import org.apache.flink.util.IOUtils;

/**
 * A Weir on someone else's PostgreSQL. Before its first start, its role was given default privileges that open all
 * it creates to {@code weir_bi}, and close its functions to everyone else.
 */
enum Installation {
    /** As on a managed service, with the newest PostgreSQL: the role owns the database, and may create roles. */
    ORDINARY_ROLE("weir_ordinary", "CREATEROLE"),
    SUPERUSER("weir_super", "SUPERUSER");

    static final String PASSWORD = "open sesame";

    private final String role;
    private final String attribute;
    private ManagedPostgres postgres;
    private TestWeir weir;

    Installation(String role, String attribute) {
        this.role = role;
        this.attribute = attribute;
    }

    String role() {
        return role;
    }

    TestWeir weir() {
        if (weir == null) {
            try {
                start(Files.createTempDirectory("weir-access"));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return weir;
    }

    private void start(Path folder) {
        Deque<AutoCloseable> parts = new ArrayDeque<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> IOUtils.closeAllQuietly(parts)));
        parts.push(() -> FileUtils.deleteQuietly(folder.toFile()));
        postgres = TestPostgres.startOwn(folder.resolve("postgres"), this == SUPERUSER ? 15 : 18, List.of());
        parts.push(postgres);
        execute(postgres.address(), "CREATE ROLE weir_bi LOGIN PASSWORD '" + PASSWORD + "'");
        execute(postgres.address(), "CREATE ROLE %s LOGIN %s PASSWORD '%s'".formatted(role, attribute, PASSWORD));
        execute(postgres.address(), "CREATE DATABASE %1$s OWNER %1$s".formatted(role));
        PostgresAddress address = new PostgresAddress(postgres.addressOf(role).url(), role, PASSWORD);
        execute(address, """
                ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO weir_bi;
                ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO weir_bi;
                ALTER DEFAULT PRIVILEGES GRANT ALL ON SCHEMAS TO weir_bi;
                ALTER DEFAULT PRIVILEGES GRANT ALL ON FUNCTIONS TO weir_bi;
                ALTER DEFAULT PRIVILEGES REVOKE ALL ON FUNCTIONS FROM PUBLIC""");
        OptionalInt anyPort = OptionalInt.of(0);
        weir = TestWeir.start(
                folder.resolve(role),
                new ServerSettings(ServerSettings.LOOPBACK, 0, anyPort, anyPort, null, address, null, Map.of()));
        parts.push(weir);
    }

    /** Weir's own role creates them, with {@link #PASSWORD}, and where it can leaves it to Weir to become a member. */
    void createAnalysts(String... names) {
        for (String name : names) {
            weir().run("CREATE ROLE %s LOGIN PASSWORD '%s' IN ROLE weir_analyst".formatted(name, PASSWORD));
            // Before PostgreSQL 16, the creator of a role has no standing in it.
            if (weir.run("SELECT current_setting('server_version_num')::int < 160000 AS old")
                    .equals("old\nt\n")) {
                weir.run("GRANT " + name + " TO " + role);
            }
        }
    }

    /** Runs a script through the PostgreSQL endpoint, and gives its last rows as CSV without the header. */
    String as(String user, String script) {
        PostgresAddress address = new PostgresAddress(weir().address().url(), user, PASSWORD);
        WeirClient client = () -> address;
        String csv = client.run(script);
        return csv.substring(csv.indexOf('\n') + 1).strip();
    }

    /** Straight to PostgreSQL, as a superuser other than Weir's role. */
    void administer(String sql) {
        weir();
        execute(postgres.addressOf(role), sql);
    }

    void dropEverything() {
        weir.run("SELECT weir.join_role(oid) FROM pg_roles WHERE rolname !~ '^(pg_|weir$|weir_)'");
        weir.dropEverything();
    }

    private static void execute(PostgresAddress address, String sql) {
        try (Connection connection = address.connect()) {
            Sql.execute(connection, "SET search_path = public");
            Sql.execute(connection, sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
