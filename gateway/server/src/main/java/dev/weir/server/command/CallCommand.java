package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.Statement;
import dev.weir.server.catalog.Names;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.planning.StatementScope;
import java.util.List;
import java.util.Set;

/** {@code CALL weir.flush(…)} and {@code CALL weir.advance(…)}. */
record CallCommand(Jobs jobs, JobAccess access) implements Command<Statement.Call> {
    private static final Set<String> PROCEDURES = Set.of("flush", "advance");

    @Override
    public Answer run(Statement.Call call, StatementScope scope) {
        List<String> path = call.procedure().stream().map(Names::fold).toList();
        String procedure = path.get(path.size() - 1);
        if (path.size() < 2 || !path.get(path.size() - 2).equals("weir") || !PROCEDURES.contains(procedure)) {
            throw new WeirException(
                            ErrorCode.UNDEFINED_FUNCTION, "There is no procedure " + String.join(".", path) + ".")
                    .withHint("There are weir.flush('name') and weir.advance('name', time).")
                    .near(procedure);
        }
        List<String> arguments = call.arguments().get();
        boolean flush = procedure.equals("flush");
        if (arguments.size() != (flush ? 1 : 2)) {
            throw new WeirException(
                            ErrorCode.UNDEFINED_FUNCTION,
                            flush
                                    ? "weir.flush takes one argument: a job's name."
                                    : "weir.advance takes two arguments: a job's name and a time.")
                    .near(procedure);
        }
        JobInfo job = access.find(arguments.get(0), scope);
        if (flush) {
            jobs.flush(access.requireReader(job, scope).name());
        } else {
            jobs.advance(access.requireOwner(job, scope).name(), arguments.get(1));
        }
        return Answer.Done.of("CALL");
    }
}
