package dev.weir.server.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.session.FlinkSession;
import dev.weir.server.session.Outcome;
import dev.weir.server.sql.Route;
import dev.weir.server.sql.Router;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** A client's gateway sessions: one for each role that it takes on, kept to PostgreSQL's current schema. */
final class FlinkSide {
    /** Who PostgreSQL says that the session is now. */
    record Identity(String role, String schema) {}

    private record Opened(FlinkSession session, String schema) {}

    private final Router router;
    private final PostgresEndpoint.Sessions sessions;
    private final Dialogue dialogue;
    private final Map<String, Opened> byRole = new HashMap<>();
    private volatile Set<String> temporaryNames = Set.of();
    private volatile @Nullable FlinkSession running;
    private volatile boolean cancelled;
    private volatile boolean abandoned;

    FlinkSide(Router router, PostgresEndpoint.Sessions sessions, Dialogue dialogue) {
        this.router = router;
        this.sessions = sessions;
        this.dialogue = dialogue;
    }

    /** A quick look for the event loop, which does not know the current schema. */
    boolean mayOwn(String sql) {
        return router.route(sql, null, temporaryNames) == Route.FLINK;
    }

    /** Who runs the statement, if it is Flink's. */
    Optional<Identity> claim(String sql) {
        if (dialogue.transactionStatus() == Backend.IN_FAILED_TRANSACTION) {
            throw inTransaction();
        }
        Identity identity = askIdentity();
        if (router.route(sql, identity.schema, temporaryNames) == Route.POSTGRES) {
            return Optional.empty();
        }
        requireNoTransaction();
        return Optional.of(identity);
    }

    /** Who runs a statement that was claimed earlier. */
    Identity identity() {
        requireNoTransaction();
        return askIdentity();
    }

    /** Runs the statement, and gives the client its notices. */
    Outcome execute(Identity identity, FlinkStatement statement) {
        Outcome outcome = call(identity, statement, session -> session.execute(statement.sql()));
        try {
            outcome.notices()
                    .forEach(notice -> dialogue.reply(Report.notice(notice).toMessage(dialogue.charset())));
        } catch (Dialogue.Ended e) {
            if (outcome instanceof Outcome.Rows rows) {
                rows.release().run();
            }
            throw e;
        }
        return outcome;
    }

    /** Runs the statement and sends its whole answer. */
    void answer(Identity identity, FlinkStatement statement) {
        Outcome outcome = execute(identity, statement);
        if (outcome instanceof Outcome.Done done) {
            dialogue.reply(Backend.commandComplete(done.tag()));
        } else if (outcome instanceof Outcome.Rows rows) {
            try {
                dialogue.query(statement.forPostgres(rows.postgresQuery()), Report::withoutPosition);
            } finally {
                rows.release().run();
            }
        }
    }

    Optional<List<FlinkSession.Column>> describe(Identity identity, FlinkStatement statement) {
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
        cancelled = false;
        if (abandoned) {
            throw new Dialogue.Ended();
        }
        FlinkSession session = sessionOf(identity);
        running = session;
        try {
            if (cancelled) {
                throw new WeirException(ErrorCode.CANCELLED, "The statement was cancelled.");
            }
            return action.apply(session);
        } catch (WeirException e) {
            throw new Report.Raised(statement.report(e));
        } finally {
            running = null;
            temporaryNames = Set.copyOf(session.temporaryNames());
        }
    }

    private FlinkSession sessionOf(Identity identity) {
        Opened opened = byRole.computeIfAbsent(
                identity.role, role -> new Opened(sessions.open(role, identity.schema), identity.schema));
        if (!opened.schema.equals(identity.schema)) {
            opened.session.execute("USE `" + identity.schema.replace("`", "``") + "`");
            byRole.put(identity.role, new Opened(opened.session, identity.schema));
        }
        return opened.session;
    }

    /** The nonce proves that the row answers this query, and is not one that the client arranged to have arrive. */
    private Identity askIdentity() {
        String nonce = UUID.randomUUID().toString();
        List<@Nullable String> row = dialogue.row(
                "SELECT '%s', %s, %s"
                        .formatted(nonce, HexText.encode("current_user"), HexText.encode("current_schema")),
                List.of(),
                Frontend.noParameters());
        if (row.size() != 3 || !nonce.equals(row.get(0))) {
            throw Dialogue.outOfStep();
        }
        String schema = row.get(2);
        return new Identity(
                HexText.decode(Objects.requireNonNull(row.get(1))), schema == null ? "public" : HexText.decode(schema));
    }

    private void requireNoTransaction() {
        if (dialogue.transactionStatus() != Backend.IDLE) {
            throw inTransaction();
        }
    }

    private static WeirException inTransaction() {
        return new WeirException(ErrorCode.IN_TRANSACTION, "A streaming statement cannot run inside a transaction.")
                .withHint("End the transaction first, or turn on the client's autocommit.");
    }

    /** Ends the running statement. Any thread may call it. */
    void cancel() {
        cancelled = true;
        FlinkSession session = running;
        if (session != null) {
            session.cancel();
        }
    }

    /** Ends the running statement and starts no other. */
    void abandon() {
        abandoned = true;
        cancel();
    }

    synchronized void close() {
        byRole.values().forEach(opened -> opened.session.close());
        byRole.clear();
    }
}
