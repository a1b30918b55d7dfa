package dev.weir.server.trust;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.postgres.Sql;
import dev.weir.server.home.Home;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.testing.Program;
import dev.weir.server.testing.Standby;
import dev.weir.server.testing.TestPostgres;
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
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.commons.io.FileUtils;
import org.awaitility.Awaitility;

/** A Weir and its PostgreSQL as separate processes with a cable between them, so that each can fail alone. */
final class Deployment implements WeirClient, AutoCloseable {
    private final Path home;
    private final Cable cable;
    private final ReadWriteLock clients = new ReentrantReadWriteLock(true);
    private Path postgresHome;
    private volatile ManagedPostgres postgres;
    private WeirProcess weir;

    Deployment(Path home) throws IOException {
        this.home = home;
        postgresHome = home;
        cable = new Cable(() ->
                URI.create(postgres.address().url().substring("jdbc:".length())).getPort());
        postgres = TestPostgres.startOwn(home, 15, Standby.SETTINGS);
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

    /** To be held while reading or writing PostgreSQL, so that a failover loses nothing that a client has seen. */
    Lock client() {
        return clients.readLock();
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
        postgres = ManagedPostgres.start(Home.at(postgresHome), null);
    }

    void stopPostgres() {
        postgres.close();
    }

    /** Ends it at once, so that it loses what it had not flushed and must recover from its log. */
    void crashPostgres() throws IOException {
        Path pidFile = postgresHome.resolve("postgres/data/postmaster.pid");
        Program.run(new ProcessBuilder(
                "sh", "-c", "kill -QUIT " + Files.readAllLines(pidFile).get(0)));
        Awaitility.await().atMost(Duration.ofMinutes(2)).until(() -> Files.notExists(pidFile));
    }

    /** Promotes a standby that lacks other people's transactions, and whatever Weir commits while it lags. */
    void failOver(Runnable lag) throws IOException, SQLException {
        Path standbyHome = Files.createTempDirectory(home, "standby");
        Standby standby = new Standby(postgres.address(), postgresHome, standbyHome);
        clients.writeLock().lock();
        try {
            standby.catchUpAndDetach();
            try (Connection connection = connectToPostgres()) {
                Sql.execute(
                        connection,
                        "DO 'BEGIN FOR i IN 1..200 LOOP PERFORM pg_current_xact_id(); COMMIT; END LOOP; END'");
            }
            lag.run();
            crashPostgres();
            FileUtils.deleteDirectory(postgresHome.resolve("postgres").toFile());
        } finally {
            postgres = standby.server();
            postgresHome = standbyHome;
            standby.promote();
            clients.writeLock().unlock();
        }
    }

    @Override
    public void close() throws IOException {
        weir.kill();
        cable.close();
        postgres.close();
    }
}
