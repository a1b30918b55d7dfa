package dev.weir.server.sql;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds where statements begin and end. */
public final class Splitter {
    /**
     * One statement, from its first token to its last token or hint.
     *
     * @param start its offset in the whole text
     * @param next the offset just past its semicolon
     */
    public record Statement(String sql, int start, int next) {}

    private Splitter() {}

    public static List<Statement> split(String text) {
        return stream(text).toList();
    }

    /** Finds each statement only when it is asked for. */
    public static Stream<Statement> stream(String text) {
        return Stream.iterate(
                        next(text, 0),
                        Optional::isPresent,
                        last -> next(text, last.orElseThrow().next()))
                .map(Optional::orElseThrow);
    }

    /** The first statement at or after {@code offset}. */
    public static Optional<Statement> next(String text, int offset) {
        Lexer tokens = new Lexer(text, offset);
        while (tokens.is(';')) {
            tokens.advance();
        }
        if (tokens.atEnd()) {
            return Optional.empty();
        }
        int start = tokens.start();
        int end = start;
        boolean mayHaveBlock = tokens.isAny("create", "execute", "explain", "compile", "begin", "statement");
        boolean isRule = tokens.is("create") && createsRule(tokens.fork());
        int depth = 0;
        for (; !tokens.atEnd() && (depth > 0 || !tokens.is(';')); tokens.advance()) {
            if (isRule) {
                depth += tokens.is('(') ? 1 : tokens.is(')') ? -1 : 0;
            } else if (depth > 0) {
                depth += tokens.is("case") ? 1 : tokens.is("end") ? -1 : 0;
            } else if (mayHaveBlock && opensBlock(tokens)) {
                depth = 1;
            }
            end = tokens.end();
        }
        return Optional.of(new Statement(text.substring(start, Math.max(end, tokens.hintEnd())), start, tokens.end()));
    }

    /** A rule's actions, in parentheses, are the only place outside a block where semicolons nest. */
    private static boolean createsRule(Lexer tokens) {
        return tokens.skip("create", "rule") || tokens.skip("create", "or", "replace", "rule");
    }

    private static boolean opensBlock(Lexer tokens) {
        if (!tokens.isAny("begin", "statement")) {
            return false;
        }
        Lexer ahead = tokens.fork();
        return ahead.skip("begin", "atomic")
                || ahead.skip("begin", "statement", "set")
                || ahead.skip("statement", "set", "begin");
    }
}
