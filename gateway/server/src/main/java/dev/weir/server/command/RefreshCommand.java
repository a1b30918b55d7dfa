package dev.weir.server.command;

import dev.weir.planner.statement.Statement;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.planning.StatementScope;

/** {@code ALTER MATERIALIZED TABLE … REFRESH}. */
record RefreshCommand(Jobs jobs, JobAccess access) implements Command<Statement.Refresh> {
    @Override
    public Answer run(Statement.Refresh refresh, StatementScope scope) {
        JobInfo job = access.requireOwner(access.find(refresh.name(), scope), scope);
        return new Answer.Done("ALTER MATERIALIZED TABLE", jobs.refresh(job.name()));
    }
}
