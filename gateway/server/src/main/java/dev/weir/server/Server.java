package dev.weir.server;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.endpoint.console.Console;
import dev.weir.server.endpoint.pgwire.PostgresEndpoint;
import dev.weir.server.home.Home;
import dev.weir.server.postgres.Database;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.postgres.PostgresUrl;
import dev.weir.server.postgres.Upkeep;
import dev.weir.server.session.Gateway;
import dev.weir.server.sql.Router;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Level;
import java.util.logging.Logger;

/** A running Weir: its parts, started in order and stopped in reverse. The caller holds the home's lock. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Server.class.getName());

    private final Deque<AutoCloseable> parts;
    private final ServerSettings settings;
    private final Database database;
    private final Upkeep upkeep;
    private final int port;
    private final OptionalInt restPort;
    private final OptionalInt httpPort;

    private Server(Home home, ServerSettings settings, Deque<AutoCloseable> parts) {
        this.parts = parts;
        this.settings = settings;
        PlannerWarmUp.start();
        PostgresAddress postgres = settings.postgres();
        ManagedPostgres managed = null;
        if (postgres == null) {
            managed = own(ManagedPostgres.start(home, System.getenv("WEIR_PASSWORD")));
            postgres = managed.address();
        }
        database = own(Database.open(postgres));
        upkeep = own(new Upkeep(managed, database));
        Gateway gateway = own(Gateway.start(database, home, settings.flinkSettings(), settings.flink()));
        PostgresEndpoint.Sessions sessions = (role, schema) -> {
            PlannerWarmUp.await();
            return gateway.open(role, schema);
        };
        Path socket = managed == null ? null : managed.socket();
        port = own(new PostgresEndpoint(
                        database, socket, new Router(gateway.names()), sessions, settings.certificate()))
                .listen(settings.host(), settings.port());
        restPort = settings.restPort().isPresent()
                ? OptionalInt.of(
                        gateway.startRest(settings.host(), settings.restPort().getAsInt()))
                : OptionalInt.empty();
        httpPort = settings.httpPort().isPresent()
                ? OptionalInt.of(
                        own(Console.start(settings.host(), settings.httpPort().getAsInt(), port, database))
                                .port())
                : OptionalInt.empty();
    }

    public static Server start(Home home, ServerSettings settings) {
        Deque<AutoCloseable> parts = new ArrayDeque<>();
        try {
            return new Server(home, settings, parts);
        } catch (RuntimeException | Error e) {
            stop(parts);
            throw e;
        }
    }

    private <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    /** Where clients on this machine connect. */
    public String host() {
        InetSocketAddress bound = new InetSocketAddress(settings.host(), port);
        return bound.getAddress().isAnyLocalAddress() ? ServerSettings.LOOPBACK : settings.host();
    }

    public int port() {
        return port;
    }

    public OptionalInt restPort() {
        return restPort;
    }

    public OptionalInt httpPort() {
        return httpPort;
    }

    /** Completes with the reason if this server must not go on. */
    public CompletableFuture<WeirException> displaced() {
        return upkeep.displaced();
    }

    public Database database() {
        return database;
    }

    /** The way in through the PostgreSQL endpoint, as Weir's own role. */
    public PostgresAddress address() {
        String url = PostgresUrl.jdbc(host(), Integer.toString(port), database.name());
        return new PostgresAddress(
                url, database.address().user(), database.address().password());
    }

    @Override
    public void close() {
        stop(parts);
    }

    private static void stop(Deque<AutoCloseable> parts) {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                LOG.log(Level.WARNING, "A part of the server did not stop cleanly", e);
            }
        }
    }
}
