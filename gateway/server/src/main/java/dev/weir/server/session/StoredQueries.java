package dev.weir.server.session;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.planner.JobRequest;
import dev.weir.planner.PlannedJob;
import dev.weir.planner.QueryPlanner;
import dev.weir.server.access.NeededGrants;
import dev.weir.server.access.Secrets;
import dev.weir.server.catalog.Names;
import dev.weir.server.job.QuerySource;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.catalog.CatalogManager;
import org.apache.flink.table.catalog.WatermarkSpec;

/** Plans a job's query in a session of its own, as the job's owner. */
final class StoredQueries implements QuerySource {
    /** The jobs that this plans for are themselves among the services. */
    private final CompletableFuture<Services> services = new CompletableFuture<>();

    void planWith(Services all) {
        services.complete(all);
    }

    @Override
    public Prepared plan(StoredQuery query, JobRequest request, Map<String, String> jobSettings) {
        Replay replay = new Replay(services.join(), query);
        try {
            StatementScope scope = replay.scope();
            PlannedJob job = scope.guarded(() -> {
                scope.configure(jobSettings);
                return QueryPlanner.plan(scope.environment(), replay.operation(), request);
            });
            return new Plan(job, scope.jars(), scope.secrets(), scope.grants(), scope.catalogs(), replay::close);
        } catch (WeirException e) {
            replay.close();
            throw withoutPosition(e);
        }
    }

    /** A place in the stored text means nothing to the user, but the word there may be in their statement too. */
    static WeirException withoutPosition(WeirException error) {
        WeirException bare = new WeirException(error.code(), error.getMessage())
                .withDetail(error.detail())
                .withHint(error.hint());
        String near = error.nearWord();
        return near == null ? bare : bare.near(near);
    }

    record Plan(
            PlannedJob job,
            List<URL> jars,
            Secrets secrets,
            NeededGrants grants,
            CatalogManager catalogs,
            Runnable release)
            implements Prepared {
        @Override
        public Optional<String> timeColumn(TableName input) {
            return catalogs.getTable(Names.inFlink(input))
                    .flatMap(table -> table.getResolvedSchema().getWatermarkSpecs().stream()
                            .findFirst())
                    .map(WatermarkSpec::getRowtimeAttribute);
        }

        @Override
        public void close() {
            release.run();
        }
    }
}
