package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.SqlText;
import dev.weir.server.command.Answer;
import dev.weir.server.sql.Splitter;
import dev.weir.server.sql.Splitter.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Prepared Flink statements and their portals. A query runs when it is bound, and its portal is then PostgreSQL's own,
 * over the result, so that formats, row limits and suspension are all PostgreSQL's work.
 *
 * <p>The event loop and the worker take turns with this state, and never use it at once.
 */
final class ExtendedQueries {
    private static final String UNNAMED = "";

    /** Holds a Flink statement's name in PostgreSQL, which so decides when that name is taken, freed or replaced. */
    private static final String PLACEHOLDER =
            "DO 'BEGIN RAISE ''EXECUTE cannot run a streaming statement.'' USING ERRCODE = ''0A000''; END' -- %s";

    /**
     * @param mark the UUID that ends its placeholder
     * @param parse the client's own message, and {@code sql} the statement in it
     */
    private record Prepared(FlinkStatement statement, Parameters parameters, String mark, Message parse, String sql) {}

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

    /** Whether a Bind is sure to be PostgreSQL's, from as much of it as has arrived. */
    boolean leavesAlone(Message startOfBind) {
        return startOfBind.hasNames(2)
                && !portals.containsKey(startOfBind.readName())
                && !statements.containsKey(startOfBind.readName());
    }

    /** Whether the message needs {@link #handle}. Nothing is forgotten yet, since PostgreSQL may skip or refuse it. */
    boolean claims(Message message) {
        return switch (message.type()) {
            case Frontend.PARSE ->
                statements.containsKey(message.readName()) || mayBeFlinks(message.readText(dialogue.charset()));
            case Frontend.BIND -> portals.containsKey(message.readName()) || statements.containsKey(message.readName());
            case Frontend.EXECUTE -> portals.containsKey(message.readName());
            default -> targetsOf(message).containsKey(message.readName());
        };
    }

    private boolean mayBeFlinks(String text) {
        return Splitter.next(text, 0).filter(first -> flink.mayOwn(first.sql())).isPresent();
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
            case Frontend.CLOSE -> {
                targetsOf(message).remove(message.readName());
                dialogue.forward(message);
            }
            default -> execute(message);
        }
    }

    /** The Flink statement that PostgreSQL still has under this name, if any. */
    private @Nullable Prepared find(String name) {
        if (!name.equals(UNNAMED) && statements.containsKey(name)) {
            String marked = HexText.encode("pg_catalog.right(statement, 36)");
            Set<String> marks = HexText.decodeAll(dialogue.row(
                            "SELECT pg_catalog.string_agg(" + marked + ", ',') FROM pg_catalog.pg_prepared_statements")
                    .get(0));
            statements
                    .entrySet()
                    .removeIf(each -> !each.getKey().equals(UNNAMED) && !marks.contains(each.getValue().mark));
        }
        return statements.get(name);
    }

    /** As {@link #find}, but a statement whose names have come to stand for PostgreSQL's tables is handed back to it. */
    private @Nullable Prepared stillFlinks(String name) {
        Prepared prepared = find(name);
        if (prepared == null || flink.owns(prepared.sql)) {
            return prepared;
        }
        statements.remove(name);
        dialogue.replace(name, prepared.parse);
        return null;
    }

    private void parse(Message parse) {
        String name = parse.readName();
        String text = parse.readValidText(dialogue.charset());
        List<Statement> parts = Splitter.stream(text).limit(2).toList();
        if (name.equals(UNNAMED)) {
            statements.remove(name);
        }
        if (!mayBeFlinks(text) || !flink.owns(parts.get(0).sql())) {
            dialogue.forward(parse);
            return;
        }
        String mark = UUID.randomUUID().toString();
        Message placeholder = Frontend.parse(name, PLACEHOLDER.formatted(mark), List.of(), dialogue.charset());
        if (find(name) != null) {
            // PostgreSQL refuses it, and the first statement stays.
            dialogue.forward(placeholder);
            return;
        }
        Identity identity = flink.identity();
        if (parts.size() > 1) {
            throw new WeirException(ErrorCode.SYNTAX_ERROR, "A prepared statement cannot hold several statements.");
        }
        List<Integer> types = new ArrayList<>();
        for (int left = parse.readShort(); left > 0; left--) {
            types.add(parse.readInt());
        }
        FlinkStatement statement = FlinkStatement.of(text, parts.get(0));
        Parameters parameters = new Parameters(
                statement.sql(), types, marked -> flink.parameterTypes(identity, statement.rewritten(marked)));
        statements.put(
                name,
                new Prepared(statement, parameters, mark, parse, parts.get(0).sql()));
        dialogue.forward(placeholder);
    }

    private void bind(Message bind) {
        String portal = bind.readName();
        portals.remove(portal);
        Prepared prepared = stillFlinks(bind.readName());
        if (prepared == null) {
            dialogue.forward(bind);
            return;
        }
        Identity identity = flink.identity();
        FlinkStatement statement = prepared.statement.rewritten(prepared.parameters.bind(bind, dialogue));
        if (!statement.onlyReads()) {
            portals.put(portal, statement);
            dialogue.reply(new Message(Backend.BIND_COMPLETE));
            return;
        }
        if (!(flink.execute(identity, statement) instanceof Answer.InPostgres rows)) {
            throw new IllegalStateException("A query gave no rows");
        }
        try {
            dialogue.prepare(statement.forPostgres(rows.sql()), List.of());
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
        Prepared prepared = stillFlinks(describe.readName());
        if (prepared == null) {
            dialogue.forward(describe);
            return;
        }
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
