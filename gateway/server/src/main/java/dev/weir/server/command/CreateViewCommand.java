package dev.weir.server.command;

import dev.weir.engine.postgres.TableName;
import dev.weir.planner.statement.Statement;
import dev.weir.server.catalog.Declarations;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Store;
import dev.weir.server.planning.StatementScope;
import java.util.Map;
import org.apache.flink.table.catalog.CatalogView;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogView;
import org.apache.flink.table.operations.ddl.CreateViewOperation;

/** {@code CREATE VIEW} for a view that only Flink can run. */
record CreateViewCommand(Store store) implements Command<Statement.CreateView> {
    private static final String TAG = "CREATE VIEW";

    @Override
    public Answer run(Statement.CreateView statement, StatementScope scope) {
        var create = (CreateViewOperation) statement.operation().get();
        String query = statement.query().get().expanded();
        ObjectIdentifier identifier = create.getViewIdentifier();
        ResolvedCatalogView stock = scope.catalogs().resolveCatalogView(create.getCatalogView());
        ResolvedCatalogView view = new ResolvedCatalogView(
                CatalogView.of(stock.getUnresolvedSchema(), stock.getComment(), query, query, Map.of()),
                stock.getResolvedSchema());
        if (create.isTemporary()) {
            scope.environment()
                    .executeInternal(new CreateViewOperation(identifier, view, create.isIgnoreIfExists(), true));
            scope.temporaries().addTable(identifier, view);
            return Answer.Done.of(TAG);
        }
        scope.role().requireAnalyst("create views in Flink");
        TableName name = Names.of(identifier);
        if (scope.catalog().isTaken(identifier, create.isIgnoreIfExists())) {
            return Answer.Done.skipped(TAG, "\"" + name + "\" already exists");
        }
        Names.checkColumns(view.getResolvedSchema().getColumnNames());
        scope.temporaries().requireNoneIn(view.getExpandedQuery(), "the view");
        store.change(Declarations.view(name, view, scope.role().name()));
        return Answer.Done.of(TAG);
    }
}
