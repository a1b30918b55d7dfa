package dev.weir.server.planning;

import dev.weir.planner.WeirModule;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.PostgresCatalog;
import dev.weir.server.catalog.Relations;
import java.io.IOException;
import java.net.URL;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.bridge.internal.AbstractStreamTableEnvironmentImpl;
import org.apache.flink.table.api.bridge.java.internal.StreamTableEnvironmentImpl;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.api.internal.ExecutableOperationContextImpl;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.CatalogStoreHolder;
import org.apache.flink.table.catalog.FunctionCatalog;
import org.apache.flink.table.catalog.GenericInMemoryCatalogStore;
import org.apache.flink.table.delegation.Executor;
import org.apache.flink.table.delegation.Planner;
import org.apache.flink.table.factories.PlannerFactoryUtil;
import org.apache.flink.table.module.CoreModuleFactory;
import org.apache.flink.table.module.ModuleManager;
import org.apache.flink.table.operations.ExecutableOperation;
import org.apache.flink.table.resource.ResourceManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What lasts from one of a role's statements to the next: its schema, settings, jars and temporary objects. */
public final class SessionState implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SessionState.class);
    private static final String MODULE = "weir";

    final PlanningContext context;
    final long role;
    private final ResourceManager resources;
    private final ModuleManager modules = new ModuleManager();
    final PostgresCatalog catalog;
    private final CatalogManager catalogs;
    private final FunctionCatalog functions;
    private final Temporaries temporaries = new Temporaries();
    private final Map<String, String> settings = new ConcurrentHashMap<>();

    /** @param role its oid */
    public SessionState(PlanningContext context, long role, String schema) {
        this.context = context;
        this.role = role;
        // Generated code and cached plans may load a class after their statement's loader has been closed.
        Configuration flink = context.settings().clone().set(CoreOptions.CHECK_LEAKED_CLASSLOADER, false);
        resources = ResourceManager.createResourceManager(new URL[0], SessionState.class.getClassLoader(), flink);
        modules.loadModule(MODULE, new WeirModule());
        modules.useModules(MODULE, CoreModuleFactory.IDENTIFIER);
        catalog = new PostgresCatalog(new Relations(context.store(), role), context.functions(), schema);
        catalogs = CatalogManager.newBuilder()
                .classLoader(resources.getUserClassLoader())
                .config(flink)
                .catalogStoreHolder(CatalogStoreHolder.newBuilder()
                        .catalogStore(new GenericInMemoryCatalogStore())
                        .classloader(resources.getUserClassLoader())
                        .config(flink)
                        .build())
                .defaultCatalog(Names.CATALOG, catalog)
                .build();
        functions = new FunctionCatalog(flink, resources, catalogs, modules);
        reset(key -> true);
    }

    /** A state with this one's schema and settings, and none of its temporary objects or jars. */
    public SessionState withoutTemporaries() {
        SessionState fresh = new SessionState(context, role, catalogs.getCurrentDatabase());
        fresh.settings.putAll(settings);
        return fresh;
    }

    public CatalogManager catalogs() {
        return catalogs;
    }

    public ResourceManager resources() {
        return resources;
    }

    public Temporaries temporaries() {
        return temporaries;
    }

    /** A copy of what the user has set, and the time zone. */
    public Map<String, String> settings() {
        return new HashMap<>(settings);
    }

    /** Flink finds some faults in a value only as it builds an environment. */
    void set(String key, String value) {
        Configuration trial = Configuration.fromMap(settings);
        trial.setString(key, value);
        newEnvironment(resources, trial);
        settings.put(key, value);
    }

    public void reset(Predicate<String> keys) {
        settings.keySet().removeIf(keys);
        settings.putIfAbsent(
                TableConfigOptions.LOCAL_TIME_ZONE.key(), context.settings().get(TableConfigOptions.LOCAL_TIME_ZONE));
    }

    /** Flink counts the uses of a temporary function's jars in the session's own resources, not a statement's. */
    public void execute(ExecutableOperation operation) {
        TableConfig config = TableConfig.getDefault();
        config.addConfiguration(Configuration.fromMap(settings));
        operation.execute(new ExecutableOperationContextImpl(catalogs, functions, modules, resources, config, true));
    }

    /** An environment over this session's catalog, which loads the jars of functions into {@code jars}. */
    TableEnvironmentInternal newEnvironment(ResourceManager jars, Configuration flink) {
        boolean streaming = EnvironmentSettings.newInstance()
                .withConfiguration(flink)
                .build()
                .isStreamingMode();
        var streams = new StreamExecutionEnvironment(flink, resources.getUserClassLoader());
        Executor executor = AbstractStreamTableEnvironmentImpl.lookupExecutor(resources.getUserClassLoader(), streams);
        TableConfig config = TableConfig.getDefault();
        config.addConfiguration(flink);
        FunctionCatalog own = functions.copy(jars);
        Planner planner =
                PlannerFactoryUtil.createPlanner(executor, config, jars.getUserClassLoader(), modules, catalogs, own);
        return new StreamTableEnvironmentImpl(
                catalogs, modules, jars, own, config, streams, planner, executor, streaming);
    }

    @Override
    public void close() {
        close(resources);
    }

    static void close(ResourceManager resources) {
        try {
            resources.close();
        } catch (IOException e) {
            LOG.warn("A class loader did not close", e);
        }
    }
}
