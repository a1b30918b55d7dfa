package dev.weir.server.planning;

import dev.weir.engine.JobContext;
import dev.weir.engine.delivery.Target;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.Extent;
import dev.weir.planner.JobRequest;
import dev.weir.planner.PlannedJob;
import dev.weir.planner.QueryPlanner;
import dev.weir.planner.delivery.TargetTables;
import dev.weir.planner.dialect.Dialect;
import dev.weir.planner.statement.FlinkErrors;
import dev.weir.planner.statement.SqlTokens;
import dev.weir.planner.statement.Statement;
import dev.weir.planner.statement.StatementLimits;
import dev.weir.planner.statement.StatementParser;
import dev.weir.server.access.NeededGrants;
import dev.weir.server.access.Role;
import dev.weir.server.access.Secrets;
import dev.weir.server.access.SettingRules;
import dev.weir.server.access.StatementGuard;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.PostgresCatalog;
import dev.weir.server.catalog.Store;
import dev.weir.server.catalog.TableCopies;
import dev.weir.server.cluster.Waiting;
import java.net.URL;
import java.time.ZoneId;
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
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.resource.ResourceManager;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one statement is planned with: a table environment and a class loader that end with it. */
public final class StatementScope implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StatementScope.class);

    private final SessionState session;
    private final boolean forFlinkClient;
    private final SqlTokens tokens;
    private final Map<String, String> settings;
    private final Role role;
    private final ResourceManager resources;
    private final StreamViews views = new StreamViews(this);
    private @Nullable TableEnvironmentInternal environment;

    /**
     * @param extraSettings those that hold for this statement alone
     * @param forFlinkClient whether the client speaks Flink's protocol, and so can take rows without end
     */
    public StatementScope(SessionState session, String sql, Map<String, String> extraSettings, boolean forFlinkClient) {
        this.session = session;
        this.forFlinkClient = forFlinkClient;
        tokens = StatementLimits.tokensOf(sql);
        settings = session.settings();
        settings.putAll(extraSettings);
        role = Role.load(store(), session.role);
        resources = session.resources().copy();
        session.catalog.beginStatement(catalogs()::resolveCatalogBaseTable, hasReleasedDialect());
        session.catalog.translateViews(views);
    }

    public SessionState session() {
        return session;
    }

    public boolean isForFlinkClient() {
        return forFlinkClient;
    }

    Store store() {
        return session.context.store();
    }

    public Temporaries temporaries() {
        return session.temporaries();
    }

    public PostgresCatalog catalog() {
        return session.catalog;
    }

    public CatalogManager catalogs() {
        return session.catalogs();
    }

    public StreamViews views() {
        return views;
    }

    public Role role() {
        return role;
    }

    public SqlTokens tokens() {
        return tokens;
    }

    public ResourceManager resources() {
        return resources;
    }

    /** The jars of the functions that have been looked up so far. */
    public List<URL> jars() {
        return List.copyOf(resources.getLocalJarResources());
    }

    public TableEnvironmentInternal environment() {
        if (environment == null) {
            Configuration all = session.context.settings().clone();
            all.addAll(Configuration.fromMap(settings));
            // FRESHNESS decides this, and a query is never checkpointed.
            all.removeConfig(CheckpointingOptions.CHECKPOINTING_INTERVAL);
            // Read-once input gives the complete answer as it is, so a script's 'batch' changes nothing.
            all.set(ExecutionOptions.RUNTIME_MODE, RuntimeExecutionMode.STREAMING);
            environment = session.newEnvironment(resources, all);
            if (!hasReleasedDialect()) {
                Dialect.install(environment);
            }
        }
        return environment;
    }

    /** Whether this plans a job that 0.1.0 made, which keeps the types and meanings of that version. */
    private boolean hasReleasedDialect() {
        return settings.containsKey(Dialect.SETTING);
    }

    /** Changes a setting for the session's later statements, if the role may. */
    public void set(String key, String value) {
        SettingRules.check(role, key, value);
        session.set(key, value);
    }

    /** Parses the user's own text. */
    public Statement parse() {
        Statement statement = new StatementParser(environment()).parse(tokens);
        StatementGuard.check(tokens, role);
        return statement;
    }

    /** Converts text that Weir expanded. */
    public Operation convert(String expanded) {
        return environment().getParser().parse(expanded).get(0);
    }

    public StoredQuery stored(String expanded) {
        return new StoredQuery(expanded, role.name(), Map.copyOf(settings));
    }

    /** The query of the job with this name, together with what it needs of this session. */
    public StoredQuery forJob(TableName job, StoredQuery query) {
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
        Map<String, String> all = TableCopies.addTo(query.settings(), temporaries.usedBy(query.sql()), views.forJob());
        all.remove(Dialect.SETTING);
        temporaries.requireNoFunctionIn(query.sql(), "a job");
        TableCopies.in(all)
                .forEach(table ->
                        temporaries.requireNoFunctionIn(table.definition().sql(), "a job"));
        return new StoredQuery(query.sql(), query.owner(), all);
    }

    /** Plans something that is no durable job. The plan lasts as long as this statement. */
    public PreparedJob plan(
            Operation operation, JobRequest.Purpose purpose, Extent extent, Map<String, String> options) {
        JobContext job = new JobContext(JobContext.NO_JOB, role.oid(), session.context.postgres(), zone());
        return plan(operation, new JobRequest(purpose, job, extent, options), () -> {});
    }

    /** Plans a query that answers over the rows present now, and ends. */
    public PreparedJob planOnce(Operation query) {
        return plan(query, JobRequest.Purpose.QUERY, new Extent.PresentRows(), Map.of());
    }

    PreparedJob plan(Operation operation, JobRequest request, Runnable release) {
        PlannedJob job = QueryPlanner.plan(environment(), operation, request);
        NeededGrants grants = new NeededGrants(store(), role.oid(), catalog().usedGrants());
        return new PreparedJob(job, jars(), secrets(), grants, catalogs(), release);
    }

    /** What an {@code INSERT} into a connector table would write to. */
    public Target targetOf(ObjectIdentifier name, ResolvedCatalogTable table) {
        return TargetTables.targetOf(name, table, environment().getConfig(), resources.getUserClassLoader());
    }

    public ZoneId zone() {
        return environment().getConfig().getLocalTimeZone();
    }

    /** The secrets in the statement and in the tables that it has looked up. */
    private Secrets secrets() {
        Secrets secrets = new Secrets().addSql(tokens.sql()).addOptions(settings);
        new UsedTables(this).addSecretsTo(secrets, session.context.logged());
        return secrets;
    }

    /** Whatever goes wrong leaves as a {@code WeirException} with no secret in it. */
    public <T> T translatingErrors(Supplier<T> work) {
        try {
            return work.get();
        } catch (Exception | AssertionError | LinkageError | StackOverflowError failure) {
            // Flink's Scala code throws checked exceptions undeclared, and Calcite asserts.
            if (Thread.interrupted()) {
                throw Waiting.cancelled();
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
        SessionState.close(resources);
    }
}
