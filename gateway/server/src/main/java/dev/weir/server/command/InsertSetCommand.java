package dev.weir.server.command;

import dev.weir.engine.connector.jdbc.JdbcTarget;
import dev.weir.engine.delivery.Target;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.Extent;
import dev.weir.planner.JobRequest.Purpose;
import dev.weir.planner.PlannedJob;
import dev.weir.planner.statement.Statement;
import dev.weir.planner.statement.Statement.Insert;
import dev.weir.server.catalog.Names;
import dev.weir.server.cluster.JobFailures;
import dev.weir.server.cluster.Waiting;
import dev.weir.server.job.Dependencies;
import dev.weir.server.job.Jobs;
import dev.weir.server.job.storage.JobDefinition;
import dev.weir.server.job.storage.JobInfo;
import dev.weir.server.planning.InsertTarget;
import dev.weir.server.planning.PreparedJob;
import dev.weir.server.planning.StatementScope;
import dev.weir.server.planning.StoredQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.flink.table.catalog.ResolvedCatalogTable;

/** {@code INSERT}s into connector tables. Each becomes a job of its own, and none starts unless all have been checked. */
record InsertSetCommand(Jobs jobs, Dependencies dependencies) implements Command<Statement.InsertSet> {
    @Override
    public Answer run(Statement.InsertSet set, StatementScope scope) {
        scope.role().requireAnalyst("start jobs");
        List<JobDefinition> definitions =
                set.inserts().stream().map(insert -> define(insert, scope)).toList();
        List<String> notices = new ArrayList<>();
        for (JobDefinition job : definitions) {
            notices.addAll(dependencies.whileStarting(job, () -> jobs.insert(job)));
        }
        return new Answer.Done("INSERT 0 0", notices);
    }

    private JobDefinition define(Insert insert, StatementScope scope) {
        TableName name = Names.of(insert.target());
        ResolvedCatalogTable table = new InsertTarget(insert, scope).connectorTable();
        if (jobs.find(name).filter(JobInfo::materialized).isPresent()) {
            throw new WeirException(
                            ErrorCode.DUPLICATE_OBJECT,
                            "A job is named after its target, and a materialized table already has the name \"" + name
                                    + "\".")
                    .near(name.name());
        }
        StoredQuery query = scope.forJob(name, scope.stored(insert.expanded().get()));
        PlannedJob job = planChecked(insert, table, scope);
        Target target = Objects.requireNonNull(job.target());
        check(target, job.isLive(), scope);
        return new JobDefinition(
                name, query, table.getOptions(), target.freshness().orElse(JobDefinition.DEFAULT_FRESHNESS));
    }

    /** A declared key that the database does not have is the first thing to mend, and the query's key the second. */
    private static PlannedJob planChecked(Insert insert, ResolvedCatalogTable table, StatementScope scope) {
        try {
            return plan(insert, scope).job();
        } catch (WeirException e) {
            if (e.code() == ErrorCode.INVALID_KEY
                    && scope.targetOf(insert.target(), table) instanceof JdbcTarget jdbc) {
                check(jdbc, false, scope);
            }
            throw e;
        }
    }

    private static void check(Target target, boolean live, StatementScope scope) {
        var sender = new Target.Sender(
                UUID.randomUUID(), live, scope.zone(), scope.resources().getUserClassLoader(), call -> {});
        try {
            target.check(sender);
        } catch (InterruptedException e) {
            throw Waiting.cancelled();
        } catch (Exception e) {
            throw JobFailures.explain(e);
        }
    }

    static PreparedJob plan(Insert insert, StatementScope scope) {
        InsertTarget target = new InsertTarget(insert, scope);
        return scope.plan(
                target.operation(),
                Purpose.CHANGELOG,
                new Extent.AsDeclared(),
                target.connectorTable().getOptions());
    }
}
