package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.StatementParser;
import dev.weir.server.access.SettingRules;
import dev.weir.server.access.StatementGuard;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.gateway.api.operation.OperationHandle;
import org.apache.flink.table.gateway.service.operation.OperationExecutor;
import org.apache.flink.table.gateway.service.result.ResultFetcher;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Runs a session's statements in Weir's way, in place of Flink's own executor. */
public final class Statements extends OperationExecutor {
    private final WeirSessionContext context;
    private final Map<String, String> statementSettings;

    Statements(WeirSessionContext context, Configuration statementSettings) {
        super(context, new Configuration());
        this.context = context;
        this.statementSettings = statementSettings.toMap();
    }

    /** Runs a statement that has been routed to Flink. Fails only with a {@code WeirException}. */
    public Answer run(String sql) {
        return inScope(sql, scope -> {
            statementSettings.forEach((key, value) -> SettingRules.check(scope.role(), key, value));
            try {
                return new Dispatcher(scope).run(scope.parse());
            } finally {
                context.services().names().refresh();
            }
        });
    }

    /** The columns that a statement would return. */
    Optional<List<FlinkSession.Column>> describe(String sql) {
        return inScope(sql, scope -> new Dispatcher(scope).describe(scope.parse()));
    }

    List<LogicalTypeRoot> parameterTypes(String sql) {
        return inScope(sql, scope -> {
            StatementGuard.check(scope.tokens(), scope.role());
            return new StatementParser(scope.environment()).parameterTypes(scope.tokens());
        });
    }

    public String currentSchema() {
        return context.getSessionState().catalogManager.getCurrentDatabase();
    }

    public ZoneId zone() {
        return ZoneId.of(context.getSessionConf().get(TableConfigOptions.LOCAL_TIME_ZONE));
    }

    /** The lower-case names of the session's temporary tables, views and functions. */
    public Set<String> temporaryNames() {
        return context.temporaries().names();
    }

    public void discardTemporaries() {
        context.turn().lock();
        try {
            context.temporaries()
                    .discard(context.getSessionState().catalogManager, context.getSessionState().functionCatalog);
        } finally {
            context.turn().unlock();
        }
    }

    @Override
    public ResultFetcher executeStatement(OperationHandle handle, Configuration unused, String sql) {
        RestClient client = context.restClient();
        if (client == null) {
            throw new WeirException(ErrorCode.INTERNAL, "Only a REST session gives results in Flink's form.");
        }
        return client.execute(handle, sql, this);
    }

    @Override
    public ResultFetcher configureSession(OperationHandle handle, String sql) {
        return executeStatement(handle, sql);
    }

    /** Completion validates the text, so it is guarded like a statement. */
    @Override
    public ResultFetcher getCompletionHints(OperationHandle handle, String sql, int position) {
        Answer.Listing candidates = inScope(sql, scope -> {
            StatementGuard.check(scope.tokens(), scope.role());
            return Answer.Listing.ofText(scope.environment().getParser().getCompletionHints(sql, position));
        });
        return ResultFetcher.fromResults(handle, candidates.schema(), candidates.rows());
    }

    private <T> T inScope(String sql, Function<StatementScope, T> work) {
        context.turn().lock();
        try (StatementScope scope = new StatementScope(context, sql, statementSettings)) {
            return scope.guarded(() -> work.apply(scope));
        } finally {
            context.turn().unlock();
        }
    }
}
