package dev.weir.server.session;

import dev.weir.planner.statement.Statement;
import dev.weir.server.access.Secrets;
import dev.weir.server.sql.FlinkNames.Kind;
import java.util.List;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ShowCreateTableOperation;
import org.apache.flink.table.operations.ShowCreateViewOperation;
import org.apache.flink.util.CollectionUtil;

/** {@code SHOW} and {@code DESCRIBE}, as Flink answers them from the role's catalog, less any secrets. */
final class Listings {
    private final StatementScope scope;

    Listings(StatementScope scope) {
        this.scope = scope;
    }

    Answer show(Operation operation) {
        if (operation instanceof ShowCreateTableOperation show && isMaterialized(show.getTableIdentifier())) {
            return new MaterializedTables(scope)
                    .run(new Statement.OnMaterialized(Statement.Action.SHOW_CREATE, show.getTableIdentifier(), false));
        }
        TableResultInternal result = scope.environment().executeInternal(operation);
        List<RowData> rows = CollectionUtil.iteratorToList(result.collectInternal());
        if (operation instanceof ShowCreateTableOperation || operation instanceof ShowCreateViewOperation) {
            return Answer.Listing.ofText(
                    Secrets.hideInSql(rows.get(0).getString(0).toString().strip()));
        }
        return new Answer.Listing(result.getResolvedSchema(), rows);
    }

    private boolean isMaterialized(ObjectIdentifier name) {
        return scope.catalog()
                .find(name)
                .filter(found -> found.is(Kind.MATERIALIZED_TABLE))
                .isPresent();
    }
}
