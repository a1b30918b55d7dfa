package dev.weir.server.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.SqlText;
import dev.weir.server.pgwire.FlinkSide.Identity;
import dev.weir.server.session.Outcome;
import dev.weir.server.sql.Splitter;
import dev.weir.server.sql.Splitter.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Prepared Flink statements and their portals. A query runs when it is bound, and its portal is then PostgreSQL's own,
 * over the result, so that formats, row limits and suspension are all PostgreSQL's work.
 *
 * <p>The event loop and the worker take turns with this state, and never use it at once.
 */
final class ExtendedQueries {
    private static final String UNNAMED = "";

    private record Prepared(FlinkStatement statement, Parameters parameters) {}

    private final Dialogue dialogue;
    private final FlinkSide flink;
    private final Map<String, Prepared> statements = new HashMap<>();

    /** Statements with effects, which wait for their Execute. */
    private final Map<String, FlinkStatement> portals = new HashMap<>();

    ExtendedQueries(Dialogue dialogue, FlinkSide flink) {
        this.dialogue = dialogue;
        this.flink = flink;
    }

    boolean mustRead(char type) {
        return switch (type) {
            case Frontend.PARSE -> true;
            case Frontend.BIND, Frontend.DESCRIBE, Frontend.EXECUTE, Frontend.CLOSE ->
                !statements.isEmpty() || !portals.isEmpty();
            default -> false;
        };
    }

    /** Whether the message needs {@link #handle}. Forgets whatever it replaces or closes. */
    boolean claims(Message message) {
        switch (message.type()) {
            case Frontend.PARSE -> {
                statements.remove(message.readName());
                String text = message.readText(dialogue.charset());
                return Splitter.next(text, 0)
                        .filter(first -> flink.mayOwn(first.sql()))
                        .isPresent();
            }
            case Frontend.BIND -> {
                portals.remove(message.readName());
                return statements.containsKey(message.readName());
            }
            case Frontend.EXECUTE -> {
                return portals.containsKey(message.readName());
            }
            case Frontend.DESCRIBE -> {
                return targetsOf(message).containsKey(message.readName());
            }
            default -> {
                targetsOf(message).remove(message.readName());
                return false;
            }
        }
    }

    private Map<String, ?> targetsOf(Message message) {
        return message.readByte() == Frontend.STATEMENT ? statements : portals;
    }

    /** A simple query ends the unnamed statement. */
    void forgetUnnamed() {
        statements.remove(UNNAMED);
        endBatch();
    }

    void endBatch() {
        portals.clear();
    }

    void handle(Message message) {
        switch (message.type()) {
            case Frontend.PARSE -> parse(message);
            case Frontend.BIND -> bind(message);
            case Frontend.DESCRIBE -> describe(message);
            default -> execute(message);
        }
    }

    private void parse(Message parse) {
        String name = parse.readName();
        String text = parse.readValidText(dialogue.charset());
        List<Statement> parts = Splitter.stream(text).limit(2).toList();
        Optional<Identity> identity = flink.claim(parts.get(0).sql());
        if (identity.isEmpty()) {
            dialogue.forward(parse);
            return;
        }
        if (parts.size() > 1) {
            throw new WeirException(ErrorCode.SYNTAX_ERROR, "A prepared statement cannot hold several statements.");
        }
        List<Integer> types = new ArrayList<>();
        for (int left = parse.readShort(); left > 0; left--) {
            types.add(parse.readInt());
        }
        FlinkStatement statement = FlinkStatement.of(text, parts.get(0));
        Parameters parameters = new Parameters(
                statement.sql(), types, marked -> flink.parameterTypes(identity.get(), statement.rewritten(marked)));
        statements.put(name, new Prepared(statement, parameters));
        // An empty statement holds the name in PostgreSQL, so that Close and DEALLOCATE find one.
        dialogue.forward(Frontend.parse(name, "", List.of(), dialogue.charset()));
    }

    private void bind(Message bind) {
        String portal = bind.readName();
        Prepared prepared = Objects.requireNonNull(statements.get(bind.readName()));
        Identity identity = flink.identity();
        FlinkStatement statement = prepared.statement.rewritten(prepared.parameters.bind(bind, dialogue));
        if (!statement.onlyReads()) {
            portals.put(portal, statement);
            dialogue.reply(new Message(Backend.BIND_COMPLETE));
            return;
        }
        if (!(flink.execute(identity, statement) instanceof Outcome.Rows rows)) {
            throw new IllegalStateException("A query gave no rows");
        }
        try {
            dialogue.prepare(statement.forPostgres(rows.postgresQuery()), List.of());
            dialogue.forward(Frontend.bind(portal, Dialogue.OWN, Frontend.noParameters(), bind.readRest()));
            dialogue.whenIdle(rows.release());
        } catch (RuntimeException e) {
            rows.release().run();
            throw e;
        }
    }

    private void describe(Message describe) {
        if (describe.readByte() != Frontend.STATEMENT) {
            dialogue.reply(new Message(Backend.NO_DATA));
            return;
        }
        Prepared prepared = Objects.requireNonNull(statements.get(describe.readName()));
        FlinkStatement statement = prepared.statement;
        String lookalike = "";
        if (statement.onlyReads() && statement.copyTarget() == null) {
            lookalike = flink.describe(flink.identity(), statement.rewritten(prepared.parameters.withSamples()))
                    .map(columns -> columns.stream()
                            .map(column ->
                                    "NULL::" + column.postgresType() + " AS " + SqlText.identifier(column.name()))
                            .collect(Collectors.joining(", ", "SELECT ", "")))
                    .orElse("");
        }
        dialogue.prepare(lookalike, prepared.parameters.types(), Frontend.describeStatement(Dialogue.OWN));
    }

    private void execute(Message execute) {
        flink.answer(flink.identity(), Objects.requireNonNull(portals.remove(execute.readName())));
    }
}
