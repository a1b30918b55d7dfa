package dev.weir.server.session;

import dev.weir.planner.WeirModule;
import dev.weir.server.access.Role;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.PostgresCatalog;
import dev.weir.server.catalog.Relations;
import java.net.URL;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.CatalogStoreHolder;
import org.apache.flink.table.catalog.FunctionCatalog;
import org.apache.flink.table.catalog.GenericInMemoryCatalogStore;
import org.apache.flink.table.gateway.api.session.SessionHandle;
import org.apache.flink.table.gateway.rest.util.SqlGatewayRestAPIVersion;
import org.apache.flink.table.gateway.service.context.DefaultContext;
import org.apache.flink.table.gateway.service.context.SessionContext;
import org.apache.flink.table.gateway.service.operation.OperationManager;
import org.apache.flink.table.module.CoreModuleFactory;
import org.apache.flink.table.module.ModuleManager;
import org.apache.flink.table.resource.ResourceManager;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One role's session. Its configuration holds just the time zone and what the user has set. */
final class WeirSessionContext extends SessionContext {
    private static final Logger LOG = LoggerFactory.getLogger(WeirSessionContext.class);
    private static final String MODULE = "weir";

    private final Services services;
    private final long role;
    private final PostgresCatalog catalog;
    private final Temporaries temporaries = new Temporaries();
    private final @Nullable RestClient restClient;

    /** Flink starts the next operation as soon as one is cancelled, before that one has wound up. */
    private final Lock turn = new ReentrantLock();

    private WeirSessionContext(
            Services services,
            long role,
            PostgresCatalog catalog,
            @Nullable RestClient restClient,
            Configuration initial,
            SessionState state,
            ExecutorService workers) {
        super(
                new DefaultContext(initial, List.of()),
                SessionHandle.create(),
                SqlGatewayRestAPIVersion.getDefaultVersion(),
                initial.clone(),
                state.resourceManager.getUserClassLoader(),
                state,
                new OperationManager(workers));
        this.services = services;
        this.role = role;
        this.catalog = catalog;
        this.restClient = restClient;
    }

    static WeirSessionContext create(
            Services services, String roleName, String schema, @Nullable RestClient client, ExecutorService workers) {
        long role = Role.oidOf(services.store(), roleName);
        // Generated code and cached plans may load a class after their statement's loader has been closed.
        Configuration settings = services.settings().clone().set(CoreOptions.CHECK_LEAKED_CLASSLOADER, false);
        ResourceManager resources =
                ResourceManager.createResourceManager(new URL[0], WeirSessionContext.class.getClassLoader(), settings);
        ModuleManager modules = new ModuleManager();
        modules.loadModule(MODULE, new WeirModule());
        modules.useModules(MODULE, CoreModuleFactory.IDENTIFIER);
        PostgresCatalog catalog = new PostgresCatalog(
                new Relations(services.store(), services.jobs(), role), services.functions(), schema);
        CatalogManager catalogs = CatalogManager.newBuilder()
                .classLoader(resources.getUserClassLoader())
                .config(settings)
                .catalogStoreHolder(CatalogStoreHolder.newBuilder()
                        .catalogStore(new GenericInMemoryCatalogStore())
                        .classloader(resources.getUserClassLoader())
                        .config(settings)
                        .build())
                .defaultCatalog(Names.CATALOG, catalog)
                .build();
        SessionState state = new SessionState(
                catalogs, modules, resources, new FunctionCatalog(settings, resources, catalogs, modules), null);
        Configuration initial = new Configuration()
                .set(TableConfigOptions.LOCAL_TIME_ZONE, settings.get(TableConfigOptions.LOCAL_TIME_ZONE));
        return new WeirSessionContext(services, role, catalog, client, initial, state, workers);
    }

    Services services() {
        return services;
    }

    /** The role's oid. */
    long role() {
        return role;
    }

    PostgresCatalog catalog() {
        return catalog;
    }

    Temporaries temporaries() {
        return temporaries;
    }

    Lock turn() {
        return turn;
    }

    @Nullable
    RestClient restClient() {
        return restClient;
    }

    @Override
    public Statements createOperationExecutor(Configuration statementSettings) {
        return new Statements(this, statementSettings);
    }

    /** Flink's own would also close its manager of materialized tables, which Weir's jobs replace. */
    @Override
    public void close() {
        try {
            IOUtils.closeAll(restClient, getOperationManager()::close, getSessionState().resourceManager);
        } catch (Exception e) {
            LOG.warn("A session did not close cleanly", e);
        }
    }
}
