package dev.weir.server.command;

import dev.weir.server.planning.StatementScope;
import java.util.List;
import org.apache.flink.table.operations.command.ShowJobsOperation;

/** {@code SHOW JOBS}. */
record ShowJobsCommand(JobAccess access) implements Command.Reading<ShowJobsOperation> {
    @Override
    public Answer.Listing run(ShowJobsOperation show, StatementScope scope) {
        return Answer.Listing.of(
                List.of("job name", "kind", "status"),
                access.visible(scope).stream()
                        .map(job -> List.of(
                                job.name().toString(),
                                job.materialized() ? "materialized table" : "insert",
                                job.state()))
                        .toList());
    }
}
