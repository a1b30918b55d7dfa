package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.server.catalog.Functions;
import dev.weir.server.catalog.Names;
import dev.weir.server.job.Dependencies;
import dev.weir.server.planning.StatementScope;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.operations.ExecutableOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ddl.DropCatalogFunctionOperation;
import org.apache.flink.table.operations.ddl.DropTempSystemFunctionOperation;

/** {@code DROP FUNCTION}, temporary or not. */
record DropFunctionCommand(Functions functions, Dependencies dependencies) implements Command<Operation> {
    private static final String TAG = "DROP FUNCTION";

    @Override
    public Answer run(Operation operation, StatementScope scope) {
        scope.role().requireAdmin("load code");
        if (operation instanceof DropTempSystemFunctionOperation system) {
            return dropTemporary(system, system.getFunctionName(), scope);
        }
        var drop = (DropCatalogFunctionOperation) operation;
        ObjectIdentifier identifier = drop.getFunctionIdentifier();
        TableName name = Names.of(identifier);
        if (drop.isTemporary()) {
            return dropTemporary(drop, name.name(), scope);
        }
        if (!scope.catalog().functionExists(identifier.toObjectPath())) {
            if (drop.isIfExists()) {
                return Answer.Done.skipped(TAG, "Function \"" + name + "\" does not exist");
            }
            throw new WeirException(ErrorCode.UNDEFINED_FUNCTION, "Function \"" + name + "\" does not exist.")
                    .near(name.name());
        }
        dependencies.unlessUsed("function", name, () -> functions.drop(name));
        return Answer.Done.of(TAG);
    }

    private static Answer dropTemporary(ExecutableOperation drop, String name, StatementScope scope) {
        scope.session().execute(drop);
        scope.temporaries().removeFunction(name);
        return Answer.Done.of(TAG);
    }
}
