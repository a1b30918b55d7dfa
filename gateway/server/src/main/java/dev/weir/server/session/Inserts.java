package dev.weir.server.session;

import dev.weir.engine.delivery.JdbcTarget;
import dev.weir.engine.delivery.Target;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.Extent;
import dev.weir.planner.JobRequest.Purpose;
import dev.weir.planner.PlannedJob;
import dev.weir.planner.delivery.TargetTables;
import dev.weir.planner.statement.Statement.Insert;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Relation;
import dev.weir.server.cluster.JobFailures;
import dev.weir.server.job.JobDefinition;
import dev.weir.server.job.JobInfo;
import dev.weir.server.job.QuerySource.StoredQuery;
import dev.weir.server.sql.FlinkNames.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogTable;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.operations.Operation;

/** {@code INSERT INTO}: a durable job where the target is a connector table, else one load by PostgreSQL. */
final class Inserts {
    private static final String TAG = "INSERT 0 0";

    private final StatementScope scope;

    Inserts(StatementScope scope) {
        this.scope = scope;
    }

    Answer run(Insert insert) {
        if (temporaryTarget(insert).isEmpty()) {
            Relation target = relationOf(insert);
            if (target.kind() == null || target.is(Kind.STORED_STREAM)) {
                return new Queries(scope)
                        .insertInto(target, insert.columns(), insert.source().get());
            }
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
        return scope.plan(
                operationOf(insert),
                Purpose.STOCK_SINK,
                new Extent.AsDeclared(),
                targetOf(insert).getOptions());
    }

    /** The source is converted first, so that leave to write the target is no leave to read it. */
    Operation operationOf(Insert insert) {
        targetOf(insert);
        String expanded = insert.expanded().get();
        scope.catalog().allowTarget(Names.of(insert.target()));
        try {
            return scope.convert(expanded);
        } finally {
            scope.catalog().allowTarget(null);
        }
    }

    private JobDefinition define(Insert insert) {
        TableName name = Names.of(insert.target());
        ResolvedCatalogTable table = targetOf(insert);
        if (scope.services().jobs().find(name).filter(JobInfo::materialized).isPresent()) {
            throw new WeirException(
                            ErrorCode.DUPLICATE_OBJECT,
                            "A job is named after its target, and a materialized table already has the name \"" + name
                                    + "\".")
                    .near(name.name());
        }
        StoredQuery query = scope.lasting(name, scope.stored(insert.expanded().get()));
        PlannedJob job = planChecked(insert, table);
        Target target = Objects.requireNonNull(job.target());
        check(target, job.isLive());
        return new JobDefinition(
                name, query, table.getOptions(), target.freshness().orElse(JobDefinition.DEFAULT_FRESHNESS));
    }

    /** A declared key that the database does not have is the first thing to mend, and the query's key the second. */
    private PlannedJob planChecked(Insert insert, ResolvedCatalogTable table) {
        try {
            return plan(insert);
        } catch (WeirException e) {
            if (e.code() == ErrorCode.INVALID_KEY
                    && TargetTables.targetOf(
                                    insert.target(),
                                    table,
                                    scope.environment().getConfig(),
                                    scope.resources().getUserClassLoader())
                            instanceof JdbcTarget jdbc) {
                check(jdbc, false);
            }
            throw e;
        }
    }

    private void check(Target target, boolean live) {
        var sender = new Target.Sender(
                UUID.randomUUID(),
                live,
                scope.environment().getConfig().getLocalTimeZone(),
                scope.resources().getUserClassLoader(),
                call -> {});
        try {
            target.check(sender);
        } catch (InterruptedException e) {
            throw new WeirException(ErrorCode.CANCELLED, "The statement was cancelled.");
        } catch (Exception e) {
            throw JobFailures.explain(e);
        }
    }

    /** The connector table that a job is to write, if the role may. */
    private ResolvedCatalogTable targetOf(Insert insert) {
        CatalogBaseTable table = temporaryTarget(insert).orElseGet(() -> {
            Relation relation = relationOf(insert);
            if (!relation.insertable()) {
                throw relation.denied("INSERT");
            }
            return scope.catalog().resolved(relation);
        });
        String name = insert.target().getObjectName();
        if (!(table instanceof CatalogTable connector)
                || !table.getOptions().containsKey(FactoryUtil.CONNECTOR.key())) {
            throw new WeirException(
                            ErrorCode.WRONG_OBJECT_TYPE,
                            "A job can't insert into \"" + name + "\", which is no connector table.")
                    .withHint("Use CREATE MATERIALIZED TABLE to keep a table up to date.")
                    .near(name);
        }
        return scope.catalogs().resolveCatalogTable(connector);
    }

    private Optional<CatalogBaseTable> temporaryTarget(Insert insert) {
        return scope.session().temporaries().table(insert.target());
    }

    private Relation relationOf(Insert insert) {
        return scope.catalog()
                .find(insert.target())
                .orElseThrow(() -> scope.catalog().missing(insert.target(), "Table"));
    }
}
