package dev.weir.server.session;

import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.server.access.Secrets;
import dev.weir.server.access.SettingRules;
import dev.weir.server.catalog.Dependencies;
import dev.weir.server.catalog.Functions;
import dev.weir.server.catalog.NameCache;
import dev.weir.server.catalog.Store;
import dev.weir.server.cluster.Cluster;
import dev.weir.server.endpoint.rest.RestEndpoint;
import dev.weir.server.home.Home;
import dev.weir.server.job.Jobs;
import dev.weir.server.postgres.Database;
import dev.weir.server.sql.FlinkNames;
import dev.weir.server.sql.Router;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.gateway.api.SqlGatewayService;
import org.apache.flink.table.gateway.api.session.SessionHandle;
import org.apache.flink.table.gateway.service.SqlGatewayServiceImpl;
import org.jspecify.annotations.Nullable;

/** Flink's gateway service, with Weir's catalog, sessions and jobs behind it. Every endpoint goes through it. */
public final class Gateway implements AutoCloseable {
    private final Services services;
    private final Sessions sessions;
    private final SqlGatewayService service;
    private final Home home;
    private @Nullable RestEndpoint rest;

    private Gateway(Services services, Home home) {
        this.home = home;
        this.services = services;
        sessions = new Sessions(services);
        sessions.start();
        service = new SqlGatewayServiceImpl(sessions) {
            @Override
            public Map<String, String> getSessionConfig(SessionHandle session) {
                return Secrets.shown(super.getSessionConfig(session));
            }
        };
    }

    /**
     * Also resumes the jobs that were running, in the background.
     *
     * @param remoteFlink {@code HOST:PORT} of a Flink cluster, or null for an embedded one
     */
    public static Gateway start(
            Database database, Home home, Map<String, String> flinkSettings, @Nullable String remoteFlink) {
        flinkSettings.forEach(SettingRules::checkValue);
        Configuration given = Configuration.fromMap(flinkSettings);
        Configuration defaults = new Configuration()
                .set(TableConfigOptions.LOCAL_TIME_ZONE, "UTC")
                .set(CoreOptions.DEFAULT_PARALLELISM, 1)
                .set(
                        TableConfigOptions.RESOURCES_DOWNLOAD_DIR,
                        home.folder("jars").toString());
        defaults.addAll(given);

        PostgresAddress postgres = database.address();
        Store store = new Store(database.dataSource());
        Cluster cluster = Cluster.start(remoteFlink, given, home.folder("flink"));
        StoredQueries queries = new StoredQueries();
        Jobs jobs = new Jobs(postgres, cluster, queries);
        Services services = new Services(
                postgres,
                defaults,
                store,
                new Functions(store, home.folder("jars")),
                new NameCache(store, jobs),
                new Dependencies(store, jobs),
                cluster,
                remoteFlink == null,
                jobs);
        queries.planWith(services);
        Gateway gateway = new Gateway(services, home);
        try {
            jobs.resumeAll();
        } catch (RuntimeException e) {
            gateway.close();
            throw e;
        }
        return gateway;
    }

    /** A session for a role that the caller has authenticated. */
    public FlinkSession open(String role, String currentSchema) {
        return new DirectSession(service, sessions.open(role, currentSchema, null));
    }

    public FlinkNames names() {
        return services.names();
    }

    /** Serves Flink's gateway protocol, and returns the port that it is bound to. */
    public int startRest(String host, int port) {
        rest = RestEndpoint.listen(
                host,
                port,
                services.settings(),
                home.folder("rest"),
                service,
                sessions,
                services.postgres(),
                new Router(names()));
        return rest.port();
    }

    @Override
    public void close() {
        if (rest != null) {
            rest.stop();
        }
        sessions.stop();
        services.names().close();
        services.jobs().close();
        services.cluster().close();
    }
}
