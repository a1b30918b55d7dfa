package dev.weir.server.command;

import dev.weir.server.access.Secrets;
import dev.weir.server.job.storage.ResultColumn;
import dev.weir.server.planning.StatementScope;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.operations.command.SetOperation;

/** {@code SET 'key' = 'value'}, and {@code SET} alone, which lists the settings. */
record SetCommand() implements Command<SetOperation> {
    @Override
    public Answer run(SetOperation set, StatementScope scope) {
        if (set.getKey().isEmpty()) {
            return listing(scope);
        }
        scope.set(set.getKey().get().strip(), set.getValue().orElseThrow().strip());
        return Answer.Done.of("SET");
    }

    @Override
    public Optional<List<ResultColumn>> describe(SetOperation set, StatementScope scope) {
        return set.getKey().isEmpty() ? Optional.of(listing(scope).columns()) : Optional.empty();
    }

    private static Answer.Listing listing(StatementScope scope) {
        return Answer.Listing.of(
                List.of("key", "value"),
                Secrets.shown(scope.session().settings()).entrySet().stream()
                        .map(each -> List.of(each.getKey(), each.getValue()))
                        .toList());
    }
}
