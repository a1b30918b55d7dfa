package dev.weir.server.command;

import dev.weir.planner.statement.Statement;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.planning.StatementScope;

/** {@code EXPLAIN} of a job's name: plans its stored query as the role that asks. */
record ExplainJobCommand(Jobs jobs, JobAccess access) implements Command.Reading<Statement.ExplainJob> {
    @Override
    public Answer.Listing run(Statement.ExplainJob explain, StatementScope scope) {
        JobInfo job = access.requireReader(access.find(explain.name(), scope), scope);
        return ExplainCommand.listing(jobs.explain(job, scope.role().name()), scope);
    }
}
