package dev.weir.server.command;

import dev.weir.server.planning.StatementScope;
import org.apache.flink.table.operations.UseDatabaseOperation;
import org.apache.flink.table.operations.UseOperation;

/** {@code USE}. */
record UseCommand() implements Command<UseOperation> {
    @Override
    public Answer run(UseOperation use, StatementScope scope) {
        if (use instanceof UseDatabaseOperation database) {
            scope.catalog().requireUsable(database.getDatabaseName());
        }
        scope.environment().executeInternal(use);
        return Answer.Done.of("USE");
    }
}
