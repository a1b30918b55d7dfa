package dev.weir.server.command;

import dev.weir.server.planning.StatementScope;
import org.apache.flink.table.operations.command.ResetOperation;

/** {@code RESET 'key'}, and {@code RESET} alone for all settings. */
record ResetCommand() implements Command<ResetOperation> {
    @Override
    public Answer run(ResetOperation reset, StatementScope scope) {
        scope.session()
                .reset(key -> reset.getKey().map(String::strip).map(key::equals).orElse(true));
        return Answer.Done.of("RESET");
    }
}
