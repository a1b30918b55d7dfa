package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.pgtype.Conversion;
import dev.weir.engine.pgtype.TypedColumn;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.reader.Extent;
import dev.weir.planner.JobRequest.Purpose;
import dev.weir.planner.PlannedJob;
import dev.weir.planner.QueryPlanner;
import dev.weir.planner.statement.Statement;
import dev.weir.planner.statement.Statement.Query;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Relation;
import dev.weir.server.job.Jobs;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.DataType;

/** Queries that answer over the rows present now, and end. */
final class Queries {
    private final StatementScope scope;

    Queries(StatementScope scope) {
        this.scope = scope;
    }

    Answer select(Query query) {
        return scope.session().restClient() != null && new UsedTables(scope).hasLiveStream()
                ? new LiveQueries(scope).start(query)
                : new Answer.InPostgres(run(query));
    }

    List<FlinkSession.Column> describe(Query query) {
        return Jobs.describe(plan(query));
    }

    PlannedJob plan(Query query) {
        return scope.plan(query.operation(), Purpose.QUERY, new Extent.PresentRows(), Map.of());
    }

    Answer createTable(Statement.CreateTableAs create) {
        TableName name = Names.of(create.name());
        if (new Tables(scope).isTaken(create.name(), create.ifNotExists())) {
            return Answer.Done.skipped("CREATE TABLE", "\"" + name + "\" already exists");
        }
        Query query = create.query().get();
        Names.checkColumns(query.operation().getResolvedSchema().getColumnNames());
        return feed("CREATE TABLE " + name.sql() + " AS ", query, "");
    }

    /** Loads a PostgreSQL table or a stored stream. The user's own connection writes, in one statement. */
    Answer insertInto(Relation target, List<String> columns, Query query) {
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
        return feed(
                "INSERT INTO " + target.name().sql() + list + " " + converted(target, spelled, query) + " FROM (",
                query,
                ") q (" + aliases(query) + ")");
    }

    /** The select list that makes the query's values fit the columns. One that has no column is left for PostgreSQL to name. */
    private String converted(Relation target, List<String> named, Query query) {
        List<TypedColumn> all = scope.services()
                .store()
                .list(
                        TypedColumn.QUERY + " ORDER BY attnum",
                        TypedColumn::read,
                        target.name().sql());
        List<DataType> types = query.operation().getResolvedSchema().getColumnDataTypes();
        ZoneId zone = scope.environment().getConfig().getLocalTimeZone();
        return IntStream.range(0, types.size())
                .mapToObj(i -> (named.isEmpty()
                                ? all.stream().skip(i)
                                : all.stream().filter(column -> named.indexOf(column.name()) == i))
                        .findFirst()
                        .map(column -> new Conversion(types.get(i).getLogicalType(), column, zone).of("q.c" + i))
                        .orElse("q.c" + i))
                .collect(Collectors.joining(", ", "SELECT ", ""));
    }

    private static String aliases(Query query) {
        return IntStream.range(0, query.operation().getResolvedSchema().getColumnCount())
                .mapToObj(i -> "c" + i)
                .collect(Collectors.joining(", "));
    }

    private Answer feed(String before, Query query, String after) {
        Outcome.Rows rows = run(query);
        return new Answer.InPostgres(
                new Outcome.Rows(before + rows.postgresQuery() + after, rows.release(), rows.notices()));
    }

    /** It is planned in this session, where its temporary views are. */
    private Outcome.Rows run(Query query) {
        return scope.services().jobs().query(scope.stored(query.expanded()), (stored, request, jobSettings) -> {
            scope.configure(jobSettings);
            PlannedJob job = QueryPlanner.plan(scope.environment(), query.operation(), request);
            return new StoredQueries.Plan(
                    job, scope.jars(), scope.secrets(), scope.grants(), scope.catalogs(), () -> {});
        });
    }
}
