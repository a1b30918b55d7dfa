package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.planner.statement.Statement;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Relation;
import dev.weir.server.job.JobInfo;
import dev.weir.server.job.Jobs;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.operations.command.StopJobOperation;

/** The procedures, {@code SHOW JOBS} and {@code STOP JOB}, and who may do what with a job. */
final class JobCommands {
    private static final Set<String> PROCEDURES = Set.of("flush", "advance");

    private final StatementScope scope;
    private final Jobs jobs;

    JobCommands(StatementScope scope) {
        this.scope = scope;
        jobs = scope.services().jobs();
    }

    Answer call(Statement.Call call) {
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
        JobInfo job = named(arguments.get(0));
        if (flush) {
            requireReader(job);
            jobs.flush(job.name());
        } else {
            requireOwner(job);
            jobs.advance(job.name(), arguments.get(1));
        }
        return Answer.Done.of("CALL");
    }

    Answer stop(StopJobOperation stop) {
        JobInfo job = named(stop.getJobId());
        requireOwner(job);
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

    Answer list() {
        return Answer.Listing.of(
                List.of("job name", "kind", "status"),
                visible().stream()
                        .map(job -> List.of(
                                job.name().toString(),
                                job.materialized() ? "materialized table" : "insert",
                                job.state()))
                        .toList());
    }

    void requireOwner(JobInfo job) {
        if (!isOwner(job)) {
            throw denied("only its owner may change the job", job);
        }
    }

    void requireReader(JobInfo job) {
        if (!isReader(job)) {
            throw denied("SELECT is needed on", job);
        }
    }

    /** A job reads as the role that created it, so handing over its table does not hand over the job. */
    private boolean isOwner(JobInfo job) {
        return scope.role()
                .actsFor(scope.services().store(), job.definition().query().owner());
    }

    private boolean isReader(JobInfo job) {
        return scope.catalog()
                        .find(Names.inFlink(job.name()))
                        .filter(table -> table.reading() != Relation.Reading.NONE)
                        .isPresent()
                || isOwner(job);
    }

    private List<JobInfo> visible() {
        return jobs.list().stream().filter(this::isReader).toList();
    }

    /** Takes a bare name in the current schema, or a name as the {@code weir} views show it. */
    private JobInfo named(String text) {
        int dot = text.indexOf('.');
        Optional<JobInfo> job = jobs.find(new TableName(scope.catalogs().getCurrentDatabase(), Names.fold(text)))
                .or(() -> jobs.find(
                        dot < 0
                                ? new TableName("public", Names.fold(text))
                                : new TableName(text.substring(0, dot), Names.fold(text.substring(dot + 1)))));
        return job.orElseThrow(() -> new WeirException(
                        ErrorCode.UNDEFINED_TABLE, "There is no materialized table or job \"" + text + "\".")
                .withHint(Suggestions.didYouMean(
                        text,
                        visible().stream().map(each -> each.name().toString()).toList()))
                .near(text));
    }

    private static WeirException denied(String rule, JobInfo job) {
        TableName name = job.name();
        return new WeirException(ErrorCode.PERMISSION_DENIED, "Permission denied: " + rule + " \"" + name + "\".")
                .near(name.name());
    }
}
