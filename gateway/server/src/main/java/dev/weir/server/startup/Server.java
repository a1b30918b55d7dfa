package dev.weir.server.startup;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.access.Secrets;
import dev.weir.server.access.SettingRules;
import dev.weir.server.catalog.Functions;
import dev.weir.server.catalog.NameCache;
import dev.weir.server.catalog.Store;
import dev.weir.server.cluster.Cluster;
import dev.weir.server.command.Commands;
import dev.weir.server.endpoint.console.Console;
import dev.weir.server.endpoint.pgwire.PostgresEndpoint;
import dev.weir.server.endpoint.rest.RestEndpoint;
import dev.weir.server.home.Home;
import dev.weir.server.job.Jobs;
import dev.weir.server.metrics.Readiness;
import dev.weir.server.planning.PlanningContext;
import dev.weir.server.planning.StoredQueries;
import dev.weir.server.postgres.Database;
import dev.weir.server.postgres.ManagedPostgres;
import dev.weir.server.postgres.PostgresUrl;
import dev.weir.server.postgres.PostgresWatchdog;
import dev.weir.server.session.Sessions;
import dev.weir.server.sql.Router;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running Weir: its parts, started in order and stopped in reverse. The caller holds the home's lock. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    private final Deque<AutoCloseable> parts;
    private final ServerSettings settings;
    private final Database database;
    private final PostgresWatchdog watchdog;
    private final int port;
    private OptionalInt restPort = OptionalInt.empty();
    private OptionalInt httpPort = OptionalInt.empty();

    private Server(Home home, ServerSettings settings, Secrets logged, Deque<AutoCloseable> parts) {
        this.parts = parts;
        this.settings = settings;
        CompletableFuture<Void> warmUp = PlannerWarmUp.start();
        PostgresAddress postgres = settings.postgres();
        ManagedPostgres managed = null;
        if (postgres == null) {
            managed = own(ManagedPostgres.start(home, System.getenv("WEIR_PASSWORD")));
            postgres = managed.address();
        }
        database = own(Database.open(postgres));
        watchdog = own(new PostgresWatchdog(managed, database));
        settings.flinkSettings().forEach(SettingRules::checkValue);
        Configuration given = Configuration.fromMap(settings.flinkSettings());
        Configuration flink = new Configuration()
                .set(TableConfigOptions.LOCAL_TIME_ZONE, "UTC")
                .set(CoreOptions.DEFAULT_PARALLELISM, 1)
                .set(
                        TableConfigOptions.RESOURCES_DOWNLOAD_DIR,
                        home.folder("jars").toString());
        flink.addAll(given);

        // From the job's end of a statement's way to the client's, since each part uses those before it.
        Cluster cluster = own(Cluster.start(settings.flink(), given, home.folder("flink")));
        Store store = new Store(database::connect);
        Functions functions = new Functions(store, home.folder("jars"));
        PlanningContext planning = new PlanningContext(postgres, store, functions, flink, logged);
        Jobs jobs = own(new Jobs(postgres, cluster, new StoredQueries(planning)));
        NameCache names = own(new NameCache(store));
        jobs.resumeAll();
        Sessions sessions = new Sessions(planning, new Commands(store, functions, jobs), names, warmUp);
        Router router = new Router(names);

        Path socket = managed == null ? null : managed.socket();
        port = own(new PostgresEndpoint(database, socket, router, sessions, settings.certificate()))
                .listen(settings.host(), settings.port());
        if (settings.restPort().isPresent()) {
            int wanted = settings.restPort().getAsInt();
            var rest = RestEndpoint.listen(
                    settings.host(), wanted, flink, home.folder("rest"), sessions, postgres.url(), router);
            parts.push(rest::stop);
            restPort = OptionalInt.of(rest.port());
        }
        if (settings.httpPort().isPresent()) {
            int wanted = settings.httpPort().getAsInt();
            var console = own(new Console(settings.host(), wanted, address().url(), new Readiness(postgres)));
            httpPort = OptionalInt.of(console.port());
        }
    }

    /** @param logged is given the secrets that the log must hide */
    public static Server start(Home home, ServerSettings settings, Secrets logged) {
        Deque<AutoCloseable> parts = new ArrayDeque<>();
        try {
            return new Server(home, settings, logged, parts);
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
        return watchdog.displaced();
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
                LOG.warn("A part of the server did not stop cleanly", e);
            }
        }
    }
}
