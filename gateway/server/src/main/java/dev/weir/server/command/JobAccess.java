package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Relation;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.planning.StatementScope;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.catalog.ObjectIdentifier;

/** Finds the job that a statement names, and decides who may do what with it. */
record JobAccess(Store store, Jobs jobs) {
    JobInfo find(ObjectIdentifier identifier, StatementScope scope) {
        Optional<JobInfo> job = jobs.find(Names.of(identifier));
        if (job.isPresent()) {
            return job.get();
        }
        Relation other = scope.catalog().require(identifier, "Materialized table");
        throw new WeirException(
                        ErrorCode.WRONG_OBJECT_TYPE,
                        "The " + other.noun() + " \"" + other.name() + "\" is not a materialized table.")
                .near(identifier.getObjectName());
    }

    /** Takes a bare name in the current schema, or a name as the {@code weir} views show it. */
    JobInfo find(String text, StatementScope scope) {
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
                        visible(scope).stream()
                                .map(each -> each.name().toString())
                                .toList()))
                .near(text));
    }

    List<JobInfo> visible(StatementScope scope) {
        return jobs.list().stream().filter(job -> isReader(job, scope)).toList();
    }

    JobInfo requireOwner(JobInfo job, StatementScope scope) {
        if (!isOwner(job, scope)) {
            throw denied("only its owner may change the job", job);
        }
        return job;
    }

    JobInfo requireReader(JobInfo job, StatementScope scope) {
        if (!isReader(job, scope)) {
            throw denied("SELECT is needed on", job);
        }
        return job;
    }

    /** A job reads as the role that created it, so handing over its table does not hand over the job. */
    private boolean isOwner(JobInfo job, StatementScope scope) {
        return scope.role().actsFor(store, job.definition().query().owner());
    }

    private boolean isReader(JobInfo job, StatementScope scope) {
        return scope.catalog()
                        .find(Names.inFlink(job.name()))
                        .filter(table -> table.reading() != Relation.Reading.NONE)
                        .isPresent()
                || isOwner(job, scope);
    }

    private static WeirException denied(String rule, JobInfo job) {
        TableName name = job.name();
        return new WeirException(ErrorCode.PERMISSION_DENIED, "Permission denied: " + rule + " \"" + name + "\".")
                .near(name.name());
    }
}
