package dev.weir.server.planning;

import dev.weir.engine.error.WeirException;
import dev.weir.planner.JobRequest;
import dev.weir.planner.statement.Statement;
import dev.weir.planner.statement.StatementParser;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Relation;
import dev.weir.server.catalog.TableCopies;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.catalog.CatalogBaseTable;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogView;
import org.apache.flink.table.operations.Operation;

/** Plans a job's stored text, with its owner's privileges as they are now, and with no client's session. */
public record StoredQueries(PlanningContext context) {
    /** Stored names are in full. One that is not must fail, and not find some other table. */
    private static final String NO_SCHEMA = "pg_none";

    /** @param owner the oid of the query's owner */
    public PreparedJob plan(StoredQuery query, long owner, JobRequest request) {
        Deque<Runnable> opened = new ArrayDeque<>();
        Runnable release = () -> opened.forEach(Runnable::run);
        try {
            SessionState session = new SessionState(context, owner, NO_SCHEMA);
            opened.push(session::close);
            var scope = new StatementScope(session, query.sql(), TableCopies.removeFrom(query.settings()), false);
            opened.push(scope::close);
            return scope.translatingErrors(() -> scope.plan(operationOf(query, scope), request, release));
        } catch (RuntimeException e) {
            release.run();
            // A place in the stored text means nothing to the user, but the word there may be in their statement too.
            throw e instanceof WeirException error ? error.withoutPosition() : e;
        }
    }

    private static Operation operationOf(StoredQuery query, StatementScope scope) {
        StatementParser parser = new StatementParser(scope.environment());
        Map<ObjectIdentifier, CatalogView> views = new HashMap<>();
        scope.catalog().translateViews(relation -> copyOf(relation, views, scope));
        List<TableCopies.Copy> temporary = new ArrayList<>();
        for (TableCopies.Copy each : TableCopies.in(query.settings())) {
            if (TableCopies.isTranslated(each, query.settings())) {
                views.put(each.name(), (CatalogView) each.table());
            } else {
                temporary.add(each);
            }
        }
        // Flink resolves a temporary view as it is created, which may look up the others.
        for (TableCopies.Copy each : temporary) {
            CatalogBaseTable table = each.table();
            scope.catalogs().createTemporaryTable(table, each.name(), false);
            scope.temporaries().addTable(each.name(), table);
        }
        Statement statement = parser.parse(scope.tokens());
        return statement instanceof Statement.Insert insert
                ? new InsertTarget(insert, scope).operation()
                : ((Statement.Select) statement).query().get().operation();
    }

    /** A view of which the job has no copy was a table when the job was made, and stays one. */
    private static Optional<ResolvedCatalogView> copyOf(
            Relation relation, Map<ObjectIdentifier, CatalogView> views, StatementScope scope) {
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
}
