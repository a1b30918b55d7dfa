package dev.weir.server.session;

import dev.weir.planner.statement.StatementParser;
import dev.weir.server.access.SettingRules;
import dev.weir.server.access.StatementGuard;
import dev.weir.server.command.Answer;
import dev.weir.server.job.storage.ResultColumn;
import dev.weir.server.planning.SessionState;
import dev.weir.server.planning.StatementScope;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.utils.EncodingUtils;

/**
 * One role's session for the statements that are routed to Flink, whichever endpoint they came by.
 *
 * <p>A statement runs on the calling thread, which should come from {@link #threads}, and interrupting that thread
 * cancels it. A call returns only once a cancelled statement has been undone, and fails with a {@code WeirException}.
 */
public final class FlinkSession implements AutoCloseable {
    /** The planner recurses once for each operator in a chain of them. */
    private static final long STACK_BYTES = 16L << 20;

    private final Sessions sessions;
    private final boolean forFlinkClient;
    private volatile SessionState state;

    FlinkSession(Sessions sessions, SessionState state, boolean forFlinkClient) {
        this.sessions = sessions;
        this.state = state;
        this.forFlinkClient = forFlinkClient;
    }

    /** A pool of threads that can run statements. */
    public static ExecutorService threads() {
        return Executors.newCachedThreadPool(work -> {
            Thread thread = new Thread(null, work, "weir-statement", STACK_BYTES);
            thread.setDaemon(true);
            return thread;
        });
    }

    /** Runs one statement. Parameters have already been written into it as literals. */
    public Answer run(String sql) {
        return run(sql, Map.of());
    }

    /** @param settings those that hold for this statement alone */
    public Answer run(String sql, Map<String, String> settings) {
        return inScope(sql, settings, scope -> {
            settings.forEach((key, value) -> SettingRules.check(scope.role(), key, value));
            try {
                return sessions.commands.run(scope.parse(), scope);
            } finally {
                sessions.names.refresh();
            }
        });
    }

    /** The columns that the statement would return; empty if it returns no rows. */
    public Optional<List<ResultColumn>> describe(String sql) {
        return inScope(sql, Map.of(), scope -> sessions.commands.describe(scope.parse(), scope));
    }

    /** The type that each {@code ?} in the statement's query must have, in order. Fails where Flink can't tell. */
    public List<LogicalTypeRoot> parameterTypes(String sql) {
        return inScope(sql, Map.of(), scope -> {
            StatementGuard.check(scope.tokens(), scope.role());
            return new StatementParser(scope.environment()).parameterTypes(scope.tokens());
        });
    }

    /** The words that could stand at this position. Completion validates the text, so it is guarded too. */
    public Answer.Listing complete(String sql, int position) {
        return inScope(sql, Map.of(), scope -> {
            StatementGuard.check(scope.tokens(), scope.role());
            return Answer.Listing.ofText(scope.environment().getParser().getCompletionHints(sql, position));
        });
    }

    /** Flink's clients send their whole configuration, of which this takes only what any role may set. */
    public void adopt(Map<String, String> settings) {
        inScope("SET", Map.of(), scope -> {
            settings.entrySet().stream()
                    .filter(setting -> SettingRules.isOpen(setting.getKey()))
                    .forEach(setting -> scope.set(setting.getKey(), setting.getValue()));
            return true;
        });
    }

    /** One at a time: Flink's gateway starts a statement as soon as it has cancelled the one before. */
    private synchronized <T> T inScope(String sql, Map<String, String> settings, Function<StatementScope, T> work) {
        try (StatementScope scope = new StatementScope(state, sql, settings, forFlinkClient)) {
            return scope.translatingErrors(() -> work.apply(scope));
        }
    }

    public void use(String schema) {
        run("USE " + EncodingUtils.escapeIdentifier(schema));
    }

    public String currentSchema() {
        return state.catalogs().getCurrentDatabase();
    }

    /** What {@code SET} has changed, and the time zone. */
    public Map<String, String> settings() {
        return state.settings();
    }

    /** The lower-case names of the temporary tables, views and functions that only this session has. */
    public Set<String> temporaryNames() {
        return state.temporaries().names();
    }

    public synchronized void discardTemporaries() {
        SessionState old = state;
        state = old.withoutTemporaries();
        old.close();
    }

    @Override
    public void close() {
        sessions.open.remove(this);
        state.close();
    }
}
