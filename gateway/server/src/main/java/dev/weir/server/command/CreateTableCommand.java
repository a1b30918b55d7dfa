package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.server.catalog.Declarations;
import dev.weir.server.catalog.Names;
import dev.weir.server.catalog.Store;
import dev.weir.server.planning.StatementScope;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.operations.ddl.CreateTableOperation;

/** {@code CREATE TABLE} for a stored stream or a connector table. */
record CreateTableCommand(Store store) implements Command<CreateTableOperation> {
    private static final String TAG = "CREATE TABLE";

    @Override
    public Answer run(CreateTableOperation create, StatementScope scope) {
        ObjectIdentifier identifier = create.getTableIdentifier();
        ResolvedCatalogTable table = scope.catalogs().resolveCatalogTable(create.getCatalogTable());
        new TableChecks(scope).requireAllowed(table);
        TableName name = Names.of(identifier);
        if (create.isTemporary()) {
            if (!table.getOptions().containsKey(TableChecks.CONNECTOR)) {
                throw new WeirException(ErrorCode.INVALID_DEFINITION, "A temporary table needs a connector.")
                        .withHint("For a stored stream, leave out TEMPORARY.");
            }
            ResolvedCatalogTable checked = new TableChecks(scope).checked(identifier, table);
            scope.environment()
                    .executeInternal(new CreateTableOperation(identifier, checked, create.isIgnoreIfExists(), true));
            scope.temporaries().addTable(identifier, checked);
            return Answer.Done.of(TAG);
        }
        if (scope.catalog().isTaken(identifier, create.isIgnoreIfExists())) {
            return Answer.Done.skipped(TAG, "\"" + name + "\" already exists");
        }
        ResolvedCatalogTable checked = new TableChecks(scope).checked(identifier, table);
        checked.getResolvedSchema().getColumns().stream()
                .filter(column -> !column.isPhysical())
                .forEach(column -> scope.temporaries().requireNoneIn(column.toString(), "the table"));
        store.change(Declarations.table(name, checked, scope.role().name()));
        return Answer.Done.of(TAG);
    }
}
