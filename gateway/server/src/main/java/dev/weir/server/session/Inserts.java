package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.source.Extent;
import dev.weir.planner.JobRequest.Purpose;
import dev.weir.planner.PlannedJob;
import dev.weir.planner.statement.Statement.Insert;
import dev.weir.server.catalog.Relation;
import dev.weir.server.jobs.JobDefinition;
import dev.weir.server.sql.FlinkNames.Kind;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.operations.Operation;

/** {@code INSERT INTO}: a durable job where the target is a connector table, else one load by PostgreSQL. */
final class Inserts {
    private static final String TAG = "INSERT 0 0";

    private final StatementScope scope;

    Inserts(StatementScope scope) {
        this.scope = scope;
    }

    Answer run(Insert insert) {
        Relation target = targetOf(insert);
        if (target.kind() == null || target.is(Kind.STORED_STREAM)) {
            return new Queries(scope)
                    .insertInto(target, insert.columns(), insert.source().get());
        }
        return runAll(List.of(insert));
    }

    /** Each becomes a job of its own. None starts unless all have been checked. */
    Answer runAll(List<Insert> inserts) {
        scope.role().requireAnalyst("start jobs");
        List<JobDefinition> jobs = inserts.stream().map(this::define).toList();
        List<String> notices = new ArrayList<>();
        for (JobDefinition job : jobs) {
            notices.addAll(scope.services()
                    .dependencies()
                    .whileStarting(job, () -> scope.services().jobs().insert(job)));
        }
        return new Answer.Done(TAG, notices);
    }

    PlannedJob plan(Insert insert) {
        Operation operation = operationOf(insert);
        return scope.plan(
                operation,
                Purpose.STOCK_SINK,
                new Extent.AsDeclared(),
                tableOf(insert).getOptions());
    }

    /** The source is converted first, so that leave to write the target is no leave to read it. */
    Operation operationOf(Insert insert) {
        Relation target = targetOf(insert);
        if (!target.is(Kind.CONNECTOR_TABLE)) {
            throw new WeirException(
                            ErrorCode.WRONG_OBJECT_TYPE,
                            "A job can't insert into the " + target.noun() + " \"" + target.name() + "\".")
                    .withHint("Insert into a connector table, or use CREATE MATERIALIZED TABLE.")
                    .near(target.name().name());
        }
        String expanded = insert.expanded().get();
        scope.catalog().allowTarget(target.name());
        try {
            return scope.convert(expanded);
        } finally {
            scope.catalog().allowTarget(null);
        }
    }

    private JobDefinition define(Insert insert) {
        TableName name = targetOf(insert).name();
        String expanded = insert.expanded().get();
        scope.session().temporaries().requireNoneIn(expanded, "the job");
        plan(insert);
        ResolvedCatalogTable table = tableOf(insert);
        JdbcKeys.check(name, table);
        return new JobDefinition(name, scope.stored(expanded), table.getOptions(), JobDefinition.DEFAULT_FRESHNESS);
    }

    private ResolvedCatalogTable tableOf(Insert insert) {
        return (ResolvedCatalogTable) scope.catalog().resolved(targetOf(insert));
    }

    private Relation targetOf(Insert insert) {
        scope.session().temporaries().requireNoneIn(insert.target().asSerializableString(), "the job");
        Relation target = scope.catalog()
                .find(insert.target())
                .orElseThrow(() -> scope.catalog().missing(insert.target(), "Table"));
        // PostgreSQL checks its own tables, column by column.
        if (target.is(Kind.CONNECTOR_TABLE) && !target.insertable()) {
            throw target.denied("INSERT");
        }
        return target;
    }
}
