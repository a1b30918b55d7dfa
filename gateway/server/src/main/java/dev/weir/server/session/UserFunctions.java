package dev.weir.server.session;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.TableName;
import dev.weir.server.catalog.Names;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.CatalogFunction;
import org.apache.flink.table.catalog.FunctionLanguage;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;
import org.apache.flink.table.gateway.api.operation.OperationHandle;
import org.apache.flink.table.operations.ExecutableOperation;
import org.apache.flink.table.operations.command.AddJarOperation;
import org.apache.flink.table.operations.ddl.CreateCatalogFunctionOperation;
import org.apache.flink.table.operations.ddl.CreateTempSystemFunctionOperation;
import org.apache.flink.table.operations.ddl.DropCatalogFunctionOperation;
import org.apache.flink.table.operations.ddl.DropTempSystemFunctionOperation;
import org.apache.flink.table.resource.ResourceManager;
import org.apache.flink.table.resource.ResourceType;
import org.apache.flink.table.resource.ResourceUri;

/** Statements that load code, which only administrators may send. */
final class UserFunctions {
    private static final String CREATE = "CREATE FUNCTION";
    private static final String DROP = "DROP FUNCTION";

    private final StatementScope scope;

    UserFunctions(StatementScope scope) {
        this.scope = scope;
        scope.role().requireAdmin("load code");
    }

    Answer create(CreateCatalogFunctionOperation create) {
        ObjectIdentifier identifier = create.getFunctionIdentifier();
        TableName name = Names.of(identifier);
        if (create.isTemporary()) {
            scope.session().temporaries().addSchemaFunction(identifier);
            return createTemporary(create, name.name(), create.getCatalogFunction());
        }
        scope.catalog().requireCreatableIn(name.schema());
        boolean builtIn = scope.services().names().builtInFunctions().contains(name.name());
        if (builtIn || scope.catalog().functionExists(identifier.toObjectPath())) {
            if (create.isIgnoreIfExists()) {
                return Answer.Done.skipped(CREATE, "Function \"" + name + "\" already exists");
            }
            throw new WeirException(
                            ErrorCode.DUPLICATE_FUNCTION,
                            "A " + (builtIn ? "built-in " : "") + "function named \"" + name + "\" already exists.")
                    .near(name.name());
        }
        load(name.name(), create.getCatalogFunction());
        // These include the jars that the session has added, in which the class may lie.
        List<Path> jars = scope.jars().stream().map(UserFunctions::fileOf).toList();
        scope.services().functions().create(name, create.getCatalogFunction().getClassName(), jars);
        return Answer.Done.of(CREATE);
    }

    Answer create(CreateTempSystemFunctionOperation create) {
        return createTemporary(create, create.getFunctionName(), create.getCatalogFunction());
    }

    Answer drop(DropCatalogFunctionOperation drop) {
        ObjectIdentifier identifier = drop.getFunctionIdentifier();
        TableName name = Names.of(identifier);
        if (drop.isTemporary()) {
            return dropTemporary(drop, name.name());
        }
        if (!scope.catalog().functionExists(identifier.toObjectPath())) {
            if (drop.isIfExists()) {
                return Answer.Done.skipped(DROP, "Function \"" + name + "\" does not exist");
            }
            throw new WeirException(ErrorCode.UNDEFINED_FUNCTION, "Function \"" + name + "\" does not exist.")
                    .near(name.name());
        }
        scope.services()
                .dependencies()
                .unlessUsed("function", name, () -> scope.services().functions().drop(name));
        return Answer.Done.of(DROP);
    }

    Answer drop(DropTempSystemFunctionOperation drop) {
        return dropTemporary(drop, drop.getFunctionName());
    }

    Answer addJar(AddJarOperation add) {
        register(scope.session().getSessionState().resourceManager, new ResourceUri(ResourceType.JAR, add.getPath()));
        return Answer.Done.of("ADD JAR");
    }

    private Answer createTemporary(ExecutableOperation create, String name, CatalogFunction function) {
        load(name, function);
        inSession(create);
        scope.session().temporaries().addFunction(name);
        return Answer.Done.of(CREATE);
    }

    private Answer dropTemporary(ExecutableOperation drop, String name) {
        inSession(drop);
        scope.session().temporaries().removeFunction(name);
        return Answer.Done.of(DROP);
    }

    /** Flink counts the uses of a temporary function's jars in the session's own resources, not a statement's. */
    private void inSession(ExecutableOperation operation) {
        scope.session()
                .createOperationExecutor(new Configuration())
                .callExecutableOperation(OperationHandle.create(), operation);
    }

    /** Flink would find a missing jar or an unfit class only at the first call. */
    private void load(String name, CatalogFunction function) {
        if (function.getFunctionLanguage() == FunctionLanguage.PYTHON) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "Python functions are not supported.").near("PYTHON");
        }
        function.getFunctionResources().forEach(jar -> register(scope.resources(), jar));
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

    private static void register(ResourceManager resources, ResourceUri jar) {
        try {
            resources.registerJarResources(List.of(jar));
        } catch (IOException | ValidationException e) {
            throw new WeirException(ErrorCode.UNDEFINED_FILE, jar.getUri() + " is not a jar that Weir can read.")
                    .withDetail(ExceptionUtils.getRootCause(e).getMessage())
                    .near(jar.getUri());
        }
    }

    private static Path fileOf(URL jar) {
        return FileUtils.toFile(jar).toPath();
    }
}
