package dev.weir.server.testing;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.postgres.PostgresUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.Awaitility;

/** PgBouncer with its defaults, before one database of a test's PostgreSQL. */
public final class PgBouncer implements AutoCloseable {
    private static final String SETTINGS = """
            [databases]
            %1$s = host=127.0.0.1 port=%2$d
            by_transaction = host=127.0.0.1 port=%2$d dbname=%1$s pool_mode=transaction
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %3$d
            unix_socket_dir =
            auth_type = scram-sha-256
            auth_file = users.txt
            """;

    private final PostgresAddress postgres;
    private final String database;
    private final int port;
    private final Process process;

    public PgBouncer(Path folder, PostgresAddress postgres) throws IOException {
        this.postgres = postgres;
        URI server = URI.create(postgres.url().substring("jdbc:".length()));
        database = server.getPath().substring(1);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("pgbouncer.ini"), SETTINGS.formatted(database, server.getPort(), port));
        Files.writeString(
                folder.resolve("users.txt"), "\"%s\" \"%s\"\n".formatted(postgres.user(), postgres.password()));
        // Debian keeps it off an ordinary user's path.
        Path installed = Path.of("/usr/sbin/pgbouncer");
        List<String> command = new ArrayList<>(List.of(Files.exists(installed) ? installed.toString() : "pgbouncer"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--user=nobody");
        }
        command.add("pgbouncer.ini");
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        Awaitility.await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> {
            new Socket(InetAddress.getLoopbackAddress(), port).close();
            return true;
        });
    }

    public PostgresAddress address() {
        return addressOf(database);
    }

    /** The same database, in transaction mode. */
    public PostgresAddress byTransaction() {
        return addressOf("by_transaction");
    }

    private PostgresAddress addressOf(String name) {
        return new PostgresAddress(
                PostgresUrl.jdbc("127.0.0.1", Integer.toString(port), name), postgres.user(), postgres.password());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
