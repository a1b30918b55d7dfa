package dev.weir.server.command;

import dev.weir.engine.reader.Extent;
import dev.weir.planner.JobRequest.Purpose;
import dev.weir.planner.statement.Statement;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.ScratchResult;
import dev.weir.server.job.storage.Layouts;
import dev.weir.server.job.storage.ResultColumn;
import dev.weir.server.planning.PreparedJob;
import dev.weir.server.planning.StatementScope;
import dev.weir.server.planning.UsedTables;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A query. It answers over the rows present now, except that Flink's clients can follow a live stream. */
record SelectCommand(Jobs jobs) implements Command.Explainable<Statement.Select> {
    @Override
    public Answer run(Statement.Select select, StatementScope scope) {
        Statement.Query query = select.query().get();
        if (scope.isForFlinkClient() && new UsedTables(scope).hasLiveStream()) {
            PreparedJob plan = scope.plan(query.operation(), Purpose.CHANGELOG, new Extent.AsDeclared(), Map.of());
            return new Answer.Stream(
                    query.operation().getResolvedSchema(),
                    jobs.stream(plan, scope.role().name()));
        }
        return new Answer.InPostgres("", compute(query, jobs, scope), "");
    }

    static ScratchResult compute(Statement.Query query, Jobs jobs, StatementScope scope) {
        return jobs.query(scope.stored(query.expanded()), () -> scope.planOnce(query.operation()));
    }

    @Override
    public Optional<List<ResultColumn>> describe(Statement.Select select, StatementScope scope) {
        return Optional.of(Layouts.visibleColumns(plan(select, scope).job().shape()));
    }

    @Override
    public PreparedJob plan(Statement.Select select, StatementScope scope) {
        return scope.planOnce(select.query().get().operation());
    }
}
