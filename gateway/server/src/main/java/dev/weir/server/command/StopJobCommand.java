package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.planning.StatementScope;
import org.apache.flink.table.operations.command.StopJobOperation;

/** {@code STOP JOB}, which ends an {@code INSERT}'s job. */
record StopJobCommand(Jobs jobs, JobAccess access) implements Command<StopJobOperation> {
    @Override
    public Answer run(StopJobOperation stop, StatementScope scope) {
        JobInfo job = access.requireOwner(access.find(stop.getJobId(), scope), scope);
        if (job.materialized()) {
            throw new WeirException(ErrorCode.WRONG_OBJECT_TYPE, "\"" + job.name() + "\" is a materialized table.")
                    .withHint("Use ALTER MATERIALIZED TABLE … SUSPEND, or DROP MATERIALIZED TABLE.");
        }
        if (stop.isWithSavepoint() || stop.isWithDrain()) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "STOP JOB takes no savepoint, and does not drain.")
                    .withHint("To keep the job's state, use ALTER MATERIALIZED TABLE name SUSPEND.");
        }
        jobs.drop(job.name());
        return Answer.Done.of("STOP JOB");
    }
}
