package dev.weir.server.trust;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.home.Home;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.testing.Program;
import dev.weir.server.testing.WeirClient;
import dev.weir.server.testing.WeirProcess;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import org.awaitility.Awaitility;

/** A Weir and its PostgreSQL as separate processes with a cable between them, so that each can fail alone. */
final class Deployment implements WeirClient, AutoCloseable {
    private final Path home;
    private final Cable cable;
    private volatile ManagedPostgres postgres;
    private WeirProcess weir;

    Deployment(Path home) throws IOException {
        this.home = home;
        cable = new Cable(() ->
                URI.create(postgres.address().url().substring("jdbc:".length())).getPort());
        startPostgres();
        try {
            startWeir();
        } catch (RuntimeException e) {
            postgres.close();
            throw e;
        }
    }

    @Override
    public PostgresAddress address() {
        return weir.address();
    }

    /** Past Weir and the cable, so it works whenever PostgreSQL is up. */
    Connection connectToPostgres() throws SQLException {
        PostgresAddress direct = postgres.address();
        return DriverManager.getConnection(direct.url(), direct.user(), direct.password());
    }

    Cable cable() {
        return cable;
    }

    void startWeir() {
        weir = WeirProcess.start(
                home,
                "--postgres=postgresql://weir:%s@127.0.0.1:%d/weir?sslmode=disable"
                        .formatted(postgres.address().password(), cable.port()),
                // Small state then lies in files of its own, as large state does.
                "-Dexecution.checkpointing.data-inline-threshold=1kb");
    }

    void killWeir() {
        weir.kill();
    }

    void startPostgres() {
        postgres = ManagedPostgres.start(Home.at(home), null);
    }

    void stopPostgres() {
        postgres.close();
    }

    /** Ends it at once, so that it loses what it had not flushed and must recover from its log. */
    void crashPostgres() throws IOException {
        Path pidFile = home.resolve("postgres/data/postmaster.pid");
        Program.run(new ProcessBuilder(
                "sh", "-c", "kill -QUIT " + Files.readAllLines(pidFile).get(0)));
        Awaitility.await().atMost(Duration.ofMinutes(2)).until(() -> Files.notExists(pidFile));
    }

    @Override
    public void close() throws IOException {
        weir.kill();
        cable.close();
        postgres.close();
    }
}
