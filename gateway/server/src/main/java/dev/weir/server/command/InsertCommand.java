package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.Conversion;
import dev.weir.engine.pgtype.TypedColumn;
import dev.weir.engine.postgres.SqlText;
import dev.weir.planner.statement.Statement;
import dev.weir.planner.statement.Statement.Insert;
import dev.weir.planner.statement.Statement.Query;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Relation;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.Jobs;
import dev.weir.server.planning.InsertTarget;
import dev.weir.server.planning.PreparedJob;
import dev.weir.server.planning.StatementScope;
import dev.weir.server.planning.UsedTables;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.DataType;

/** {@code INSERT INTO}: a durable job where the target is a connector table, else one load by PostgreSQL. */
record InsertCommand(Store store, Jobs jobs, InsertSetCommand asJob) implements Command.Explainable<Insert> {
    @Override
    public Answer run(Insert insert, StatementScope scope) {
        return new InsertTarget(insert, scope)
                .inPostgres()
                .map(target -> load(target, insert.columns(), insert.source().get(), scope))
                .orElseGet(() -> asJob.run(new Statement.InsertSet(List.of(insert)), scope));
    }

    @Override
    public PreparedJob plan(Insert insert, StatementScope scope) {
        return InsertSetCommand.plan(insert, scope);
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
}
