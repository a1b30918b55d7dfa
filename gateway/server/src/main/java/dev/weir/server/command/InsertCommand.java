package dev.weir.server.command;

import dev.weir.engine.connector.jdbc.JdbcTarget;
import dev.weir.engine.delivery.Target;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.Conversion;
import dev.weir.engine.pgtype.TypedColumn;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.Extent;
import dev.weir.planner.JobRequest.Purpose;
import dev.weir.planner.PlannedJob;
import dev.weir.planner.delivery.TargetTables;
import dev.weir.planner.statement.Statement.Insert;
import dev.weir.planner.statement.Statement.Query;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Relation;
import dev.weir.server.catalog.Store;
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
import dev.weir.server.planning.UsedTables;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.types.DataType;

/** {@code INSERT INTO}: a durable job where the target is a connector table, else one load by PostgreSQL. */
record InsertCommand(Store store, Jobs jobs, Dependencies dependencies) implements Command.Explainable<Insert> {
    @Override
    public Answer run(Insert insert, StatementScope scope) {
        return new InsertTarget(insert, scope)
                .inPostgres()
                .map(target -> load(target, insert.columns(), insert.source().get(), scope))
                .orElseGet(() -> startJobs(List.of(insert), scope));
    }

    @Override
    public PreparedJob plan(Insert insert, StatementScope scope) {
        InsertTarget target = new InsertTarget(insert, scope);
        return scope.plan(
                target.operation(),
                Purpose.CHANGELOG,
                new Extent.AsDeclared(),
                target.connectorTable().getOptions());
    }

    /** Loads a PostgreSQL table or a stored stream. The user's own connection writes, in one statement. */
    private Answer load(Relation target, List<String> columns, Query query, StatementScope scope) {
        if (new UsedTables(scope).hasLiveStream()) {
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED,
                            "A live stream can't be inserted into the " + target.noun() + " \"" + target.name() + "\".")
                    .withHint("Use CREATE MATERIALIZED TABLE to keep a table up to date.");
        }
        List<String> spelled = target.definition() == null
                ? columns
                : columns.stream().map(Names::fold).toList();
        String list = columns.isEmpty() ? "" : " (" + SqlText.identifiers(spelled) + ")";
        List<DataType> types = query.operation().getResolvedSchema().getColumnDataTypes();
        String aliases = IntStream.range(0, types.size()).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
        return new Answer.InPostgres(
                "INSERT INTO " + target.name().sql() + list + " " + converted(target, spelled, types, scope.zone())
                        + " FROM (",
                SelectCommand.compute(query, jobs, scope),
                ") q (" + aliases + ")");
    }

    /** The select list that makes the query's values fit the columns. One that has no column is left for PostgreSQL to name. */
    private String converted(Relation target, List<String> named, List<DataType> types, ZoneId zone) {
        List<TypedColumn> all = store.list(
                TypedColumn.QUERY + " ORDER BY attnum",
                TypedColumn::read,
                target.name().sql());

        return IntStream.range(0, types.size())
                .mapToObj(i -> (named.isEmpty()
                                ? all.stream().skip(i)
                                : all.stream().filter(column -> named.indexOf(column.name()) == i))
                        .findFirst()
                        .map(column -> new Conversion(types.get(i).getLogicalType(), column, zone).of("q.c" + i))
                        .orElse("q.c" + i))
                .collect(Collectors.joining(", ", "SELECT ", ""));
    }

    /** Each becomes a job of its own. None starts unless all have been checked. */
    Answer startJobs(List<Insert> inserts, StatementScope scope) {
        scope.role().requireAnalyst("start jobs");
        List<JobDefinition> definitions =
                inserts.stream().map(insert -> define(insert, scope)).toList();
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
    private PlannedJob planChecked(Insert insert, ResolvedCatalogTable table, StatementScope scope) {
        try {
            return plan(insert, scope).job();
        } catch (WeirException e) {
            if (e.code() == ErrorCode.INVALID_KEY
                    && TargetTables.targetOf(
                                    insert.target(),
                                    table,
                                    scope.environment().getConfig(),
                                    scope.resources().getUserClassLoader())
                            instanceof JdbcTarget jdbc) {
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
}
