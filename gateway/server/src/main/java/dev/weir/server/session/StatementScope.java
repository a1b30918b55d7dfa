package dev.weir.server.session;

import dev.weir.engine.JobContext;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.Extent;
import dev.weir.planner.JobRequest;
import dev.weir.planner.PlannedJob;
import dev.weir.planner.QueryPlanner;
import dev.weir.planner.dialect.Dialect;
import dev.weir.planner.statement.FlinkErrors;
import dev.weir.planner.statement.SqlTokens;
import dev.weir.planner.statement.Statement;
import dev.weir.planner.statement.StatementLimits;
import dev.weir.planner.statement.StatementParser;
import dev.weir.server.access.NeededGrants;
import dev.weir.server.access.Role;
import dev.weir.server.access.Secrets;
import dev.weir.server.access.StatementGuard;
import dev.weir.server.catalog.CarriedTables;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.PostgresCatalog;
import dev.weir.server.job.QuerySource.StoredQuery;
import java.io.IOException;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.resource.ResourceManager;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one statement is planned with: a table environment and a class loader that end with it. */
final class StatementScope implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StatementScope.class);

    private final WeirSessionContext session;
    private final SqlTokens tokens;
    private final Map<String, String> settings;
    private final Role role;
    private final ResourceManager resources;
    private final StreamViews views = new StreamViews(this);
    private @Nullable TableEnvironmentInternal environment;

    /** @param extraSettings those that hold for this statement alone */
    StatementScope(WeirSessionContext session, String sql, Map<String, String> extraSettings) {
        this.session = session;
        tokens = StatementLimits.tokensOf(sql);
        settings = new HashMap<>(session.getSessionConf().toMap());
        settings.putAll(extraSettings);
        role = Role.load(session.services().store(), session.role());
        resources = session.getSessionState().resourceManager.copy();
        session.catalog().beginStatement(catalogs()::resolveCatalogBaseTable, hasReleasedDialect());
        session.catalog().translateViews(views);
    }

    WeirSessionContext session() {
        return session;
    }

    Services services() {
        return session.services();
    }

    PostgresCatalog catalog() {
        return session.catalog();
    }

    CatalogManager catalogs() {
        return session.getSessionState().catalogManager;
    }

    StreamViews views() {
        return views;
    }

    Role role() {
        return role;
    }

    SqlTokens tokens() {
        return tokens;
    }

    ResourceManager resources() {
        return resources;
    }

    /** The jars of the functions that have been looked up so far. */
    List<URL> jars() {
        return List.copyOf(resources.getLocalJarResources());
    }

    TableEnvironmentInternal environment() {
        if (environment == null) {
            Configuration all = services().settings().clone();
            all.addAll(Configuration.fromMap(settings));
            // FRESHNESS decides this, and a query is never checkpointed.
            all.removeConfig(CheckpointingOptions.CHECKPOINTING_INTERVAL);
            // Read-once input gives the complete answer as it is, so a script's 'batch' changes nothing.
            all.set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.STREAMING);
            environment = session.createOperationExecutor(new Configuration()).getTableEnvironment(resources, all);
            if (!hasReleasedDialect()) {
                Dialect.install(environment);
            }
        }
        return environment;
    }

    /** Whether this plans a job that 0.1.0 made, which keeps the types and meanings of that version. */
    boolean hasReleasedDialect() {
        return settings.containsKey(Dialect.SETTING);
    }

    /** Adds a job's own settings to those that it is planned with. */
    void configure(Map<String, String> jobSettings) {
        environment().getConfig().addConfiguration(Configuration.fromMap(jobSettings));
    }

    /** Parses the user's own text. */
    Statement parse() {
        Statement statement = new StatementParser(environment()).parse(tokens);
        StatementGuard.check(tokens, role);
        return statement;
    }

    /** Converts text that Weir expanded. */
    Operation convert(String expanded) {
        return environment().getParser().parse(expanded).get(0);
    }

    StoredQuery stored(String expanded) {
        return new StoredQuery(expanded, role.name(), Map.copyOf(settings));
    }

    /** The query of the job with this name, together with what it needs of this session. */
    StoredQuery lasting(TableName job, StoredQuery query) {
        Temporaries temporaries = session.temporaries();
        temporaries.usedBy(query.sql()).forEach((name, table) -> {
            // Those who may read the hidden table would be shown this one's late and rejected rows.
            if (table instanceof CatalogTable
                    && !Names.of(name).equals(job)
                    && catalog().find(name).isPresent()) {
                throw new WeirException(
                                ErrorCode.DUPLICATE_TABLE,
                                "A job can't read the temporary table \"" + name.getObjectName()
                                        + "\", because it hides another.")
                        .withHint("Give it another name.")
                        .near(name.getObjectName());
            }
        });
        Map<String, String> all =
                CarriedTables.addTo(query.settings(), temporaries.usedBy(query.sql()), views.forJob());
        all.remove(Dialect.SETTING);
        temporaries.requireNoFunctionIn(query.sql(), "a job");
        CarriedTables.in(all)
                .forEach(table ->
                        temporaries.requireNoFunctionIn(table.definition().sql(), "a job"));
        return new StoredQuery(query.sql(), query.owner(), all);
    }

    /** Plans something that is no durable job. */
    PlannedJob plan(Operation operation, JobRequest.Purpose purpose, Extent extent, Map<String, String> options) {
        JobContext job = new JobContext(
                JobContext.NO_JOB,
                role.oid(),
                services().postgres(),
                environment().getConfig().getLocalTimeZone());
        return QueryPlanner.plan(environment(), operation, new JobRequest(purpose, job, extent, options));
    }

    /** The secrets in the statement and in the tables that it has looked up. */
    Secrets secrets() {
        Secrets secrets = new Secrets().addSql(tokens.sql()).addOptions(settings);
        new UsedTables(this).addSecretsTo(secrets);
        return secrets;
    }

    /** The grants that the statement has relied on so far. */
    NeededGrants grants() {
        return new NeededGrants(services().store(), role, catalog().usedGrants());
    }

    /** Whatever goes wrong leaves as a {@code WeirException} with no secret in it. */
    <T> T guarded(Supplier<T> work) {
        try {
            return work.get();
        } catch (Exception | AssertionError | LinkageError | StackOverflowError failure) {
            // Flink's Scala code throws checked exceptions undeclared, and Calcite asserts.
            if (Thread.interrupted()) {
                throw new WeirException(ErrorCode.CANCELLED, "The statement was cancelled.");
            }
            WeirException error = views.explain(FlinkErrors.translate(failure, tokens, new SessionVocabulary(this)));
            Secrets secrets = secrets();
            if (error.code().fault() == ErrorCode.Fault.INTERNAL) {
                LOG.error("A statement failed: {}", secrets.hide(ExceptionUtils.stringifyException(failure)));
            }
            throw secrets.hide(error);
        }
    }

    @Override
    public void close() {
        try {
            resources.close();
        } catch (IOException e) {
            LOG.warn("A statement's class loader did not close", e);
        }
    }
}
