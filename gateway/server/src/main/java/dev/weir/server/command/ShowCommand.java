package dev.weir.server.command;

import dev.weir.planner.statement.Statement;
import dev.weir.server.access.Secrets;
import dev.weir.server.planning.StatementScope;
import dev.weir.server.sql.FlinkNames.Kind;
import java.util.List;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ShowCreateTableOperation;
import org.apache.flink.table.operations.ShowCreateViewOperation;
import org.apache.flink.util.CollectionUtil;

/** {@code SHOW} and {@code DESCRIBE}, as Flink answers them from the role's catalog, less any secrets. */
record ShowCommand(ShowCreateJobCommand showCreateJob) implements Command.Reading<Operation> {
    @Override
    public Answer.Listing run(Operation operation, StatementScope scope) {
        if (operation instanceof ShowCreateTableOperation show
                && scope.catalog()
                        .find(show.getTableIdentifier())
                        .filter(found -> found.is(Kind.MATERIALIZED_TABLE))
                        .isPresent()) {
            return showCreateJob.run(new Statement.ShowCreateMaterialized(show.getTableIdentifier()), scope);
        }
        TableResultInternal result = scope.environment().executeInternal(operation);
        List<RowData> rows = CollectionUtil.iteratorToList(result.collectInternal());
        if (operation instanceof ShowCreateTableOperation || operation instanceof ShowCreateViewOperation) {
            return Answer.Listing.ofText(
                    Secrets.hideInSql(rows.get(0).getString(0).toString().strip()));
        }
        return new Answer.Listing(result.getResolvedSchema(), rows);
    }
}
