package dev.weir.server.session;

import dev.weir.server.access.Secrets;
import dev.weir.server.access.SettingRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.table.operations.UseDatabaseOperation;
import org.apache.flink.table.operations.UseOperation;
import org.apache.flink.table.operations.command.ResetOperation;
import org.apache.flink.table.operations.command.SetOperation;

/** {@code SET}, {@code RESET} and {@code USE}. */
final class Settings {
    private final StatementScope scope;

    Settings(StatementScope scope) {
        this.scope = scope;
    }

    Answer set(SetOperation set) {
        if (set.getKey().isEmpty()) {
            return Answer.Listing.of(
                    List.of("key", "value"),
                    Secrets.shown(scope.session().getSessionConf().toMap()).entrySet().stream()
                            .map(each -> List.of(each.getKey(), each.getValue()))
                            .toList());
        }
        String key = set.getKey().get().strip();
        String value = set.getValue().orElseThrow().strip();
        SettingRules.check(scope.role(), key, value);
        scope.session().set(key, value);
        return Answer.Done.of("SET");
    }

    Answer reset(ResetOperation reset) {
        reset.getKey().map(String::strip).ifPresentOrElse(scope.session()::reset, scope.session()::reset);
        return Answer.Done.of("RESET");
    }

    /** What the session has set that a suspended job can take on without changing its answer. */
    Map<String, String> forResumedJob() {
        Map<String, String> settings =
                new HashMap<>(scope.session().getSessionConf().toMap());
        settings.keySet().retainAll(Set.of(CoreOptions.DEFAULT_PARALLELISM.key()));
        return settings;
    }

    Answer use(UseOperation use) {
        if (use instanceof UseDatabaseOperation database) {
            scope.catalog().requireUsable(database.getDatabaseName());
        }
        scope.environment().executeInternal(use);
        return Answer.Done.of("USE");
    }
}
