package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.reader.Extent;
import dev.weir.planner.JobRequest.Purpose;
import dev.weir.planner.PlannedJob;
import dev.weir.planner.statement.Statement;
import dev.weir.server.catalog.Names;
import dev.weir.server.job.JobInfo;
import dev.weir.server.job.QuerySource.StoredQuery;
import java.util.Map;

/** {@code EXPLAIN}: plans as the role that asks, and runs nothing. */
final class Explanations {
    private final StatementScope scope;

    Explanations(StatementScope scope) {
        this.scope = scope;
    }

    Answer explain(Statement statement) {
        if (statement instanceof Statement.Select select) {
            return show(new Queries(scope).plan(select.query().get()));
        } else if (statement instanceof Statement.CreateTableAs create) {
            return show(new Queries(scope).plan(create.query().get()));
        } else if (statement instanceof Statement.Insert insert) {
            return show(new Inserts(scope).plan(insert));
        } else if (statement instanceof Statement.CreateMaterialized create) {
            MaterializedTables.checkOptions(create.options().keySet());
            return table(create.query().get(), create.options());
        } else if (statement instanceof Statement.AlterMaterializedAs alter) {
            return table(
                    alter.query().get(),
                    scope.services()
                            .jobs()
                            .find(Names.of(alter.name()))
                            .orElseThrow(() -> scope.catalog().missing(alter.name(), "Materialized table"))
                            .definition()
                            .options());
        }
        throw new WeirException(ErrorCode.NOT_SUPPORTED, "This statement has no plan to explain.")
                .withHint("EXPLAIN takes a query, an INSERT, a CREATE MATERIALIZED TABLE or such a table's name.");
    }

    Answer explain(JobInfo job) {
        StoredQuery query = job.definition().query();
        StoredQuery asMe = new StoredQuery(query.sql(), scope.role().name(), query.settings());
        try (Replay replay = new Replay(scope.services(), asMe)) {
            StatementScope stored = replay.scope();
            Purpose purpose = job.materialized() ? Purpose.TABLE : Purpose.STOCK_SINK;
            return show(stored.guarded(() -> textOf(
                    stored,
                    stored.plan(
                            replay.operation(),
                            purpose,
                            new Extent.AsDeclared(),
                            job.definition().options()))));
        } catch (WeirException e) {
            throw StoredQueries.withoutPosition(e);
        }
    }

    private Answer table(Statement.Query query, Map<String, String> options) {
        scope.views().requireAllTranslated();
        return show(scope.plan(query.operation(), Purpose.TABLE, new Extent.AsDeclared(), options));
    }

    private Answer show(PlannedJob job) {
        return show(textOf(scope, job));
    }

    private static String textOf(StatementScope planned, PlannedJob job) {
        return planned.secrets().hide(job.explain());
    }

    /** One row for each line, as in PostgreSQL; Flink's clients expect the whole text in one. */
    private Answer show(String plan) {
        return scope.session().restClient() != null
                ? Answer.Listing.ofText(plan)
                : Answer.Listing.ofText(plan.lines().toArray(String[]::new));
    }
}
