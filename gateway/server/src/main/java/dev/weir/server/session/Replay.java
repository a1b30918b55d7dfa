package dev.weir.server.session;

import dev.weir.planner.statement.Statement;
import dev.weir.planner.statement.StatementParser;
import dev.weir.server.catalog.CarriedTables;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Relation;
import dev.weir.server.job.QuerySource.StoredQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogView;
import org.apache.flink.table.operations.Operation;

/** A session made up to plan one stored query again, with its owner's privileges as they are now. */
final class Replay implements AutoCloseable {
    /** Stored names are in full. One that is not must fail, and not find some other table. */
    private static final String NO_SCHEMA = "pg_none";

    private final WeirSessionContext session;
    private final StatementScope scope;
    private final List<CarriedTables.Carried> temporary = new ArrayList<>();
    private final Map<ObjectIdentifier, CatalogView> views = new HashMap<>();

    Replay(Services services, StoredQuery query) {
        for (CarriedTables.Carried each : CarriedTables.in(query.settings())) {
            if (CarriedTables.isTranslated(each, query.settings())) {
                views.put(each.name(), (CatalogView) each.table());
            } else {
                temporary.add(each);
            }
        }
        Map<String, String> settings = CarriedTables.removeFrom(query.settings());
        // No operation is ever submitted to this session.
        session = WeirSessionContext.create(services, query.owner(), NO_SCHEMA, null, ForkJoinPool.commonPool());
        try {
            scope = new StatementScope(session, query.sql(), settings);
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
        scope.catalog().translateViews(this::copyOf);
    }

    /** A view of which the job has no copy was a table when the job was made, and stays one. */
    private Optional<ResolvedCatalogView> copyOf(Relation relation) {
        ObjectIdentifier name = Names.inFlink(relation.name());
        CatalogView view = views.get(name);
        if (view == null) {
            return Optional.empty();
        }
        relation.requireAllColumns();
        ResolvedCatalogView resolved = scope.catalogs().resolveCatalogView(view);
        views.put(name, resolved);
        return Optional.of(resolved);
    }

    StatementScope scope() {
        return scope;
    }

    Operation operation() {
        StatementParser parser = new StatementParser(scope.environment());
        for (CarriedTables.Carried each : temporary) {
            CatalogBaseTable table = each.table();
            scope.catalogs().createTemporaryTable(table, each.name(), false);
            session.temporaries().addTable(each.name(), table);
        }
        Statement statement = parser.parse(scope.tokens());
        return statement instanceof Statement.Insert insert
                ? new Inserts(scope).operationOf(insert)
                : ((Statement.Select) statement).query().get().operation();
    }

    @Override
    public void close() {
        scope.close();
        session.close();
    }
}
