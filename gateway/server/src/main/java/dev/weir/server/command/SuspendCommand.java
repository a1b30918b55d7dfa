package dev.weir.server.command;

import dev.weir.planner.statement.Statement;
import dev.weir.server.job.Jobs;
import dev.weir.server.planning.StatementScope;

/** {@code ALTER MATERIALIZED TABLE … SUSPEND}. */
record SuspendCommand(Jobs jobs, JobAccess access) implements Command<Statement.Suspend> {
    @Override
    public Answer run(Statement.Suspend suspend, StatementScope scope) {
        jobs.suspend(
                access.requireOwner(access.find(suspend.name(), scope), scope).name());
        return Answer.Done.of("ALTER MATERIALIZED TABLE");
    }
}
