package dev.weir.server.sql;

import dev.weir.server.sql.Lexer.Token;
import dev.weir.server.sql.Scope.Name;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks through a query or a write for anything that only Flink has. It follows just enough of the grammar to tell a
 * table's name from a column's, an alias or a function.
 */
final class QueryScan {
    private static final Set<String> WINDOWS = Set.of("tumble", "hop", "cumulate", "session");

    /** Deeper than PostgreSQL's own parser goes. */
    private static final int MAX_DEPTH = 20_000;

    private enum Clause {
        /** Not a query, as in {@code EXTRACT(… FROM …)}. */
        NONE,
        WITH,
        FROM,
        GROUP_BY,
        OTHER
    }

    /** What may come next. */
    private enum Expect {
        ANYTHING,
        SOURCE,
        TARGET,
        WITH_NAME,
        /** An alias, a type or the like, which is no call even if parentheses follow. */
        LABEL
    }

    /** One level of parentheses. */
    private static final class Level {
        final @Nullable Level outer;
        final int depth;
        Clause clause = Clause.NONE;
        boolean recursive;

        /** A {@code WITH} name hides a table only once its own definition has ended. */
        @Nullable
        String defining;

        Level(@Nullable Level outer) {
            this.outer = outer;
            depth = outer == null ? 0 : outer.depth + 1;
        }
    }

    private final Lexer tokens;
    private final Scope scope;
    private final Set<String> withNames = new HashSet<>();
    private Level level = new Level(null);
    private Expect expect = Expect.ANYTHING;

    private QueryScan(Lexer tokens, Scope scope) {
        this.tokens = tokens;
        this.scope = scope;
    }

    /** Reads from the cursor to the end of the statement. */
    static boolean usesFlink(Lexer tokens, Scope scope) {
        QueryScan scan = new QueryScan(tokens, scope);
        while (!tokens.atStatementEnd() && scan.level.depth < MAX_DEPTH) {
            if (scan.step()) {
                return true;
            }
        }
        return false;
    }

    private boolean step() {
        if (tokens.is(Token.BACKTICK_NAME)) {
            return true;
        }
        Expect expected = expect;
        expect = Expect.ANYTHING;
        if (!tokens.isName()) {
            symbol(expected);
            tokens.advance();
            return false;
        }
        switch (tokens.keyword()) {
            case "select", "values", "delete" -> enter(Clause.OTHER, Expect.ANYTHING);
            case "where",
                    "having",
                    "order",
                    "limit",
                    "offset",
                    "union",
                    "intersect",
                    "except",
                    "window",
                    "returning",
                    "set" -> enter(level.clause == Clause.NONE ? Clause.NONE : Clause.OTHER, Expect.ANYTHING);
            case "from" -> enter(level.clause == Clause.NONE ? Clause.NONE : Clause.FROM, Expect.SOURCE);
            case "join" -> enter(Clause.FROM, Expect.SOURCE);
            case "into", "update" -> enter(Clause.OTHER, Expect.TARGET);
            case "insert" -> {
                tokens.advance();
                return tokens.is("overwrite");
            }
            case "group" -> {
                if (tokens.skip("group", "by")) {
                    level.clause = Clause.GROUP_BY;
                    return false;
                }
            }
            case "with" -> {
                if (level.clause == Clause.NONE || level.clause == Clause.OTHER) {
                    return with();
                }
            }
            case "is" -> {
                tokens.advance();
                tokens.skip("not");
                tokens.skip("distinct", "from");
                return false;
            }
            case "table" -> {
                tokens.advance();
                expect = Expect.TARGET;
                return tokens.is('(');
            }
            case "for" -> {
                tokens.advance();
                tokens.skip("update");
                return tokens.skip("system_time", "as", "of");
            }
            case "as", "ordinality" -> expect = Expect.LABEL;
            case "lateral", "only" -> expect = expected;
            default -> {
                return name(expected);
            }
        }
        tokens.advance();
        return false;
    }

    private void enter(Clause clause, Expect next) {
        if (level.defining != null) {
            withNames.add(level.defining);
            level.defining = null;
        }
        level.clause = clause;
        expect = clause == Clause.NONE ? Expect.ANYTHING : next;
    }

    private boolean with() {
        tokens.advance();
        if (!tokens.isAny("time", "local", "ordinality", "ties")) {
            level.recursive = tokens.skip("recursive");
            enter(Clause.WITH, Expect.WITH_NAME);
        }
        return false;
    }

    private void symbol(Expect expected) {
        if (tokens.is('(') || tokens.is('[')) {
            level = new Level(level);
            if (expected == Expect.SOURCE) {
                enter(Clause.FROM, Expect.SOURCE);
            }
        } else if (tokens.is(')') || tokens.is(']')) {
            level = level.outer == null ? level : level.outer;
            expect = level.clause == Clause.FROM ? Expect.LABEL : Expect.ANYTHING;
        } else if (tokens.is(':')) {
            expect = Expect.LABEL;
        } else if (tokens.is(',') && level.clause == Clause.FROM) {
            expect = Expect.SOURCE;
        } else if (tokens.is(',') && level.clause == Clause.WITH) {
            enter(Clause.WITH, Expect.WITH_NAME);
        }
    }

    private boolean name(Expect expected) {
        Name name = Name.read(tokens);
        if (name.backticked()) {
            return true;
        }
        if (expected == Expect.WITH_NAME) {
            level.defining = name.name();
            if (level.recursive) {
                withNames.add(name.name());
            }
            return false;
        }
        boolean called = tokens.is('(');
        if (expected == Expect.TARGET || (expected == Expect.SOURCE && !called)) {
            expect = Expect.LABEL;
            return (name.schema() != null || !withNames.contains(name.name())) && scope.isFlinkOnly(name);
        }
        if (!called) {
            return false;
        }
        if (name.name().equals("match_recognize")) {
            return true;
        }
        if (expected == Expect.LABEL) {
            return false;
        }
        boolean mayBeWindow = expected == Expect.SOURCE || level.clause == Clause.GROUP_BY;
        return (mayBeWindow && name.schema() == null && WINDOWS.contains(name.name())) || scope.isFunction(name);
    }
}
