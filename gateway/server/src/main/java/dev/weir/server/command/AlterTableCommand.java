package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.catalog.Declarations;
import dev.weir.server.catalog.Relation;
import dev.weir.server.catalog.Store;
import dev.weir.server.job.Dependencies;
import dev.weir.server.planning.StatementScope;
import dev.weir.server.sql.FlinkNames.Kind;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.TableChange;
import org.apache.flink.table.operations.ddl.AlterTableChangeOperation;

/** {@code ALTER TABLE}, which can change the options of a stream or a connector table. */
record AlterTableCommand(Store store, Dependencies dependencies) implements Command<AlterTableChangeOperation> {
    @Override
    public Answer run(AlterTableChangeOperation alter, StatementScope scope) {
        ObjectIdentifier identifier = alter.getTableIdentifier();
        Relation relation = scope.catalog().find(identifier).orElseThrow(AlterTableCommand::unsupported);
        relation.requireOwned();
        boolean onlyOptions = alter.getTableChanges().stream()
                .allMatch(
                        change -> change instanceof TableChange.SetOption || change instanceof TableChange.ResetOption);
        ResolvedCatalogTable table = scope.catalogs().resolveCatalogTable(alter.getNewTable());
        boolean hasConnector = table.getOptions().containsKey(TableChecks.CONNECTOR);
        if (!onlyOptions || !relation.is(hasConnector ? Kind.CONNECTOR_TABLE : Kind.STORED_STREAM)) {
            throw unsupported();
        }
        new TableChecks(scope).requireAllowed(table);
        Store.Work change = Declarations.redefine(relation.name(), new TableChecks(scope).checked(identifier, table));
        // Retention is none of a running job's business.
        if (relation.is(Kind.STORED_STREAM)
                && alter.getTableChanges().stream().allMatch(AlterTableCommand::changesRetention)) {
            store.change(change);
        } else {
            dependencies.unlessUsed(relation.noun(), relation.name(), () -> store.change(change));
        }
        return Answer.Done.of("ALTER TABLE");
    }

    static WeirException unsupported() {
        return new WeirException(
                        ErrorCode.NOT_SUPPORTED, "Only the options of a stream or a connector table can be altered.")
                .withHint("Drop it and create it again. A materialized table takes ALTER MATERIALIZED TABLE.");
    }

    private static boolean changesRetention(TableChange change) {
        String key = change instanceof TableChange.SetOption set
                ? set.getKey()
                : ((TableChange.ResetOption) change).getKey();
        return key.equals("retention");
    }
}
