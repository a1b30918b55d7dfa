package dev.weir.server.command;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.planning.StatementScope;
import java.io.IOException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.operations.command.AddJarOperation;
import org.apache.flink.table.resource.ResourceManager;
import org.apache.flink.table.resource.ResourceType;
import org.apache.flink.table.resource.ResourceUri;

/** {@code ADD JAR}. */
record AddJarCommand() implements Command<AddJarOperation> {
    @Override
    public Answer run(AddJarOperation add, StatementScope scope) {
        scope.role().requireAdmin("load code");
        register(scope.session().resources(), new ResourceUri(ResourceType.JAR, add.getPath()));
        return Answer.Done.of("ADD JAR");
    }

    static void register(ResourceManager resources, ResourceUri jar) {
        try {
            resources.registerResources(List.of(jar));
        } catch (IOException | ValidationException e) {
            throw new WeirException(ErrorCode.UNDEFINED_FILE, jar.getUri() + " is not a jar that Weir can read.")
                    .withDetail(ExceptionUtils.getRootCause(e).getMessage())
                    .near(jar.getUri());
        }
    }
}
