package dev.weir.server.session;

import dev.weir.engine.error.WeirException;
import dev.weir.planner.JobRequest;
import dev.weir.planner.PlannedJob;
import dev.weir.planner.QueryPlanner;
import dev.weir.planner.statement.Statement;
import dev.weir.planner.statement.StatementParser;
import dev.weir.server.jobs.QuerySource;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import org.apache.flink.table.operations.Operation;

/** Plans a job's query in a session of its own, as the job's owner. */
final class StoredQueries implements QuerySource {
    /** Stored names are in full. One that is not must fail, and not find some other table. */
    private static final String NO_SCHEMA = "pg_none";

    /** The jobs that this plans for are themselves among the services. */
    private final CompletableFuture<Services> services = new CompletableFuture<>();

    void planWith(Services all) {
        services.complete(all);
    }

    @Override
    public Prepared plan(StoredQuery query, JobRequest request, Map<String, String> jobSettings) {
        Map<String, String> settings = new HashMap<>(query.settings());
        settings.putAll(jobSettings);
        // No operation is ever submitted to this session.
        WeirSessionContext session =
                WeirSessionContext.create(services.join(), query.owner(), NO_SCHEMA, null, ForkJoinPool.commonPool());
        try {
            StatementScope scope = new StatementScope(session, query.sql(), settings);
            return prepare(scope, request, () -> {
                scope.close();
                session.close();
            });
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private static Prepared prepare(StatementScope scope, JobRequest request, Runnable release) {
        try {
            PlannedJob job = scope.guarded(() -> QueryPlanner.plan(scope.environment(), operationOf(scope), request));
            return new Plan(job, scope.jars(), release);
        } catch (WeirException e) {
            scope.close();
            throw withoutPosition(e);
        }
    }

    private static Operation operationOf(StatementScope scope) {
        Statement statement = new StatementParser(scope.environment()).parse(scope.tokens());
        return statement instanceof Statement.Insert insert
                ? new Inserts(scope).operationOf(insert)
                : ((Statement.Select) statement).query().get().operation();
    }

    /** A place in the stored text means nothing to the user, but the word there may be in their statement too. */
    private static WeirException withoutPosition(WeirException error) {
        WeirException bare = new WeirException(error.code(), error.getMessage())
                .withDetail(error.detail())
                .withHint(error.hint());
        String near = error.nearWord();
        return near == null ? bare : bare.near(near);
    }

    record Plan(PlannedJob job, List<URL> jars, Runnable release) implements Prepared {
        @Override
        public void close() {
            release.run();
        }
    }
}
