package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.planner.statement.Statement;
import dev.weir.server.catalog.Names;
import dev.weir.server.job.Dependencies;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.planning.StatementScope;

/** {@code DROP MATERIALIZED TABLE}. */
record DropMaterializedCommand(Jobs jobs, JobAccess access, Dependencies dependencies)
        implements Command<Statement.DropMaterialized> {
    @Override
    public Answer run(Statement.DropMaterialized drop, StatementScope scope) {
        String tag = "DROP MATERIALIZED TABLE";
        TableName name = Names.of(drop.name());
        if (drop.ifExists()
                && jobs.find(name).isEmpty()
                && scope.catalog().find(drop.name()).isEmpty()) {
            return Answer.Done.skipped(tag, "\"" + name + "\" does not exist");
        }
        JobInfo job = access.requireOwner(access.find(drop.name(), scope), scope);
        if (!job.materialized()) {
            throw new WeirException(ErrorCode.WRONG_OBJECT_TYPE, "\"" + name + "\" is an INSERT's job.")
                    .withHint("Use STOP JOB '" + name + "'.");
        }
        dependencies.requireUnread("materialized table", name);
        jobs.drop(name);
        return Answer.Done.of(tag);
    }
}
