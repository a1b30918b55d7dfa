package dev.weir.server.command;

import dev.weir.planner.statement.Statement;
import dev.weir.server.catalog.Names;
import dev.weir.server.job.Dependencies;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.planning.PreparedJob;
import dev.weir.server.planning.StatementScope;
import dev.weir.server.planning.StoredQuery;

/** {@code ALTER MATERIALIZED TABLE … AS}. The table keeps its owner, its options and its time zone. */
record RebuildCommand(Jobs jobs, JobAccess access, Dependencies dependencies)
        implements Command.Explainable<Statement.AlterMaterializedAs> {
    @Override
    public Answer run(Statement.AlterMaterializedAs alter, StatementScope scope) {
        JobInfo job = access.requireOwner(access.find(alter.name(), scope), scope);
        JobDefinition old = job.definition();
        String sql = CreateMaterializedCommand.checked(alter.query().get());
        JobDefinition table = old.withQuery(scope.forJob(
                old.name(),
                new StoredQuery(sql, old.query().owner(), old.query().settings())));
        if (job.live() && !old.freshness().equals(JobDefinition.DEFAULT_FRESHNESS)) {
            CreateMaterializedCommand.requireAStream(scope);
        }
        return new Answer.Done(
                "ALTER MATERIALIZED TABLE", dependencies.whileStarting(table, () -> jobs.alterAs(table)));
    }

    @Override
    public PreparedJob plan(Statement.AlterMaterializedAs alter, StatementScope scope) {
        Statement.Query query = alter.query().get();
        JobInfo job = jobs.find(Names.of(alter.name()))
                .orElseThrow(() -> scope.catalog().missing(alter.name(), "Materialized table"));
        return CreateMaterializedCommand.planTable(query, job.definition().options(), scope);
    }
}
