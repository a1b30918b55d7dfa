package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.cluster.Waiting;
import dev.weir.server.command.Answer;
import dev.weir.server.job.storage.ResultColumn;
import dev.weir.server.session.FlinkSession;
import dev.weir.server.session.Sessions;
import dev.weir.server.sql.Route;
import dev.weir.server.sql.Router;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** A client's gateway sessions: one for each role that it takes on, kept to PostgreSQL's current schema. */
final class FlinkSide {

    private record Opened(FlinkSession session, String schema) {}

    private final Router router;
    private final Sessions sessions;
    private final Dialogue dialogue;
    private final Map<String, Opened> byRole = new HashMap<>();

    private int discardsSeen;
    /** Those of every role. */
    private volatile Set<String> temporaryNames = Set.of();

    /** Guards the next two. The side's own lock won't do, since a running statement holds that. */
    private final Object cancelling = new Object();

    private @Nullable Thread running;
    private boolean abandoned;

    FlinkSide(Router router, Sessions sessions, Dialogue dialogue) {
        this.router = router;
        this.sessions = sessions;
        this.dialogue = dialogue;
    }

    /** A quick look for the event loop, which does not know the current schema. */
    boolean mayOwn(String sql) {
        return router.route(sql, null, temporaryNames) == Route.FLINK;
    }

    /** Whether the statement is Flink's as the session stands. It leaves PostgreSQL's transaction as it is. */
    boolean owns(String sql) {
        return Router.isFlinksByItsWords(sql) || owns(sql, Identity.ask(dialogue), Set.of());
    }

    /** @param created the names of what PostgreSQL will have made by the time that the statement runs */
    synchronized boolean owns(String sql, Identity identity, Set<String> created) {
        followDiscards();
        Opened opened = byRole.get(identity.roleOid());
        Set<String> temporary = opened == null ? Set.of() : opened.session.temporaryNames();
        Set<String> hiding = new HashSet<>(created);
        hiding.addAll(identity.temporaryTables());
        return router.confirm(sql, identity.schema(), temporary, hiding) == Route.FLINK;
    }

    /** Commits what the client's batch has done so far, so that Flink sees it, and tells who runs Flink's statement. */
    Identity identity() {
        dialogue.endBatch();
        requireNoTransaction();
        Identity identity = Identity.ask(dialogue);
        followDiscards();
        if (identity.wasReset()) {
            reset();
            Identity.mark(dialogue);
        }
        return identity;
    }

    private synchronized void followDiscards() {
        if (discardsSeen != dialogue.discards()) {
            discardsSeen = dialogue.discards();
            byRole.values().forEach(opened -> opened.session.discardTemporaries());
            temporaryNames = Set.of();
        }
    }

    private synchronized void reset() {
        byRole.values().forEach(opened -> opened.session.run("RESET"));
        // No schema has this name, so the next statement undoes any USE.
        byRole.replaceAll((role, opened) -> new Opened(opened.session, ""));
    }

    /** Runs the statement, and gives the client its notices. A listing comes back as a query for PostgreSQL. */
    Answer execute(Identity identity, FlinkStatement statement) {
        Answer answer = call(identity, statement, session -> session.run(statement.sql()));
        try {
            answer.notices()
                    .forEach(notice -> dialogue.reply(Report.notice(notice).toMessage(dialogue.charset())));
        } catch (Dialogue.Ended e) {
            if (answer instanceof Answer.InPostgres rest) {
                rest.release().run();
            }
            throw e;
        }
        return answer instanceof Answer.Listing listing ? new Answer.InPostgres(ListingSql.queryOf(listing)) : answer;
    }

    /** Runs the statement and sends its whole answer. */
    void answer(Identity identity, FlinkStatement statement) {
        Answer answer = execute(identity, statement);
        if (answer instanceof Answer.InPostgres rest) {
            try {
                dialogue.query(statement.forPostgres(rest.sql()), Report::withoutPosition);
            } finally {
                rest.release().run();
            }
        } else {
            dialogue.reply(Backend.commandComplete(((Answer.Done) answer).tag()));
        }
    }

    Optional<List<ResultColumn>> describe(Identity identity, FlinkStatement statement) {
        return call(identity, statement, session -> session.describe(statement.sql()));
    }

    /** The type of each {@code ?}; none if Flink can't tell. Any real mistake shows when the statement runs. */
    List<LogicalTypeRoot> parameterTypes(Identity identity, FlinkStatement statement) {
        return call(identity, statement, session -> {
            try {
                return session.parameterTypes(statement.sql());
            } catch (WeirException e) {
                if (e.code() == ErrorCode.CANCELLED) {
                    throw e;
                }
                return List.of();
            }
        });
    }

    private synchronized <T> T call(Identity identity, FlinkStatement statement, Function<FlinkSession, T> action) {
        synchronized (cancelling) {
            if (abandoned) {
                throw new Dialogue.Ended();
            }
            running = Thread.currentThread();
        }
        try {
            FlinkSession session = sessionOf(identity);
            Waiting.checkCancelled();
            return action.apply(session);
        } catch (WeirException e) {
            throw new Report.Raised(statement.report(e));
        } finally {
            synchronized (cancelling) {
                running = null;
                Thread.interrupted();
            }
            temporaryNames = byRole.values().stream()
                    .flatMap(opened -> opened.session.temporaryNames().stream())
                    .collect(Collectors.toSet());
        }
    }

    private FlinkSession sessionOf(Identity identity) {
        Opened opened = byRole.computeIfAbsent(
                identity.roleOid(),
                oid -> new Opened(sessions.open(identity.role(), identity.schema(), false), identity.schema()));
        if (!opened.schema.equals(identity.schema())) {
            opened.session.use(identity.schema());
            byRole.put(identity.roleOid(), new Opened(opened.session, identity.schema()));
        }
        return opened.session;
    }

    private void requireNoTransaction() {
        if (dialogue.transactionStatus() == Backend.IN_FAILED_TRANSACTION) {
            throw new Report.Raised(Report.error(
                    "25P02", "current transaction is aborted, commands ignored until end of transaction block"));
        }
        if (dialogue.transactionStatus() != Backend.IDLE) {
            throw new WeirException(ErrorCode.IN_TRANSACTION, "A streaming statement cannot run inside a transaction.")
                    .withHint("End the transaction first, or turn on the client's autocommit.");
        }
    }

    /** Ends the running statement. Any thread may call it. */
    void cancel() {
        synchronized (cancelling) {
            if (running != null) {
                running.interrupt();
            }
        }
    }

    /** Ends the running statement and starts no other. */
    void abandon() {
        synchronized (cancelling) {
            abandoned = true;
            cancel();
        }
    }

    synchronized void close() {
        byRole.values().forEach(opened -> opened.session.close());
        byRole.clear();
    }
}
