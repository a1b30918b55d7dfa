package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.planner.statement.FunctionNames;
import dev.weir.server.catalog.Functions;
import dev.weir.server.catalog.Names;
import dev.weir.server.planning.StatementScope;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.CatalogFunction;
import org.apache.flink.table.catalog.FunctionLanguage;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.apache.flink.table.operations.ExecutableOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.ddl.CreateCatalogFunctionOperation;
import org.apache.flink.table.operations.ddl.CreateTempSystemFunctionOperation;

/** {@code CREATE FUNCTION}, temporary or not. */
record CreateFunctionCommand(Functions functions) implements Command<Operation> {
    private static final String TAG = "CREATE FUNCTION";

    @Override
    public Answer run(Operation operation, StatementScope scope) {
        scope.role().requireAdmin("load code");
        if (operation instanceof CreateTempSystemFunctionOperation system) {
            return createTemporary(system, system.getFunctionName(), system.getCatalogFunction(), scope);
        }
        var create = (CreateCatalogFunctionOperation) operation;
        ObjectIdentifier identifier = create.getFunctionIdentifier();
        TableName name = Names.of(identifier);
        if (create.isTemporary()) {
            return createTemporary(create, name.name(), create.getCatalogFunction(), scope);
        }
        scope.catalog().requireCreatableIn(name.schema());
        boolean builtIn = FunctionNames.names().contains(name.name());
        if (builtIn || scope.catalog().functionExists(identifier.toObjectPath())) {
            if (create.isIgnoreIfExists()) {
                return Answer.Done.skipped(TAG, "Function \"" + name + "\" already exists");
            }
            throw new WeirException(
                            ErrorCode.DUPLICATE_FUNCTION,
                            "A " + (builtIn ? "built-in " : "") + "function named \"" + name + "\" already exists.")
                    .near(name.name());
        }
        load(name.name(), create.getCatalogFunction(), scope);
        // These include the jars that the session has added, in which the class may lie.
        List<Path> jars =
                scope.jars().stream().map(jar -> FileUtils.toFile(jar).toPath()).toList();
        functions.create(name, create.getCatalogFunction().getClassName(), jars);
        return Answer.Done.of(TAG);
    }

    private static Answer createTemporary(
            ExecutableOperation create, String name, CatalogFunction function, StatementScope scope) {
        load(name, function, scope);
        scope.session().execute(create);
        scope.temporaries().addFunction(name);
        return Answer.Done.of(TAG);
    }

    /** Flink would find a missing jar or an unfit class only at the first call. */
    private static void load(String name, CatalogFunction function, StatementScope scope) {
        if (function.getFunctionLanguage() == FunctionLanguage.PYTHON) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "Python functions are not supported.").near("PYTHON");
        }
        function.getFunctionResources().forEach(jar -> AddJarCommand.register(scope.resources(), jar));
        try {
            UserDefinedFunction instance = UserDefinedFunctionHelper.instantiateFunction(
                    scope.resources().getUserClassLoader(), scope.environment().getConfig(), name, function);
            UserDefinedFunctionHelper.validateClass(instance.getClass());
        } catch (ValidationException e) {
            Throwable cause = ExceptionUtils.getRootCause(e);
            boolean absent = cause instanceof ClassNotFoundException;
            throw new WeirException(
                            absent ? ErrorCode.UNDEFINED_OBJECT : ErrorCode.INVALID_DEFINITION,
                            absent
                                    ? "Class " + cause.getMessage() + " is in none of the function's jars."
                                    : "Class " + function.getClassName() + " is not a Flink function.")
                    .withDetail(absent ? null : cause.getMessage())
                    .near(function.getClassName());
        }
    }
}
