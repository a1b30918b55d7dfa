package dev.weir.server.sql;

import dev.weir.server.sql.Lexer.Token;
import dev.weir.server.sql.Scope.Name;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sends a statement to Flink if it is DDL for a stream or a materialized table, or uses something that only Flink has.
 * Everything else is PostgreSQL's. Routing grants nothing: each side checks privileges itself.
 */
public record Router(FlinkNames names) {
    private static final String[] FLINK_SHOWS = {
        "tables",
        "views",
        "create",
        "materialized",
        "functions",
        "user",
        "catalogs",
        "databases",
        "current",
        "columns",
        "modules",
        "full",
        "jars",
        "jobs",
        "partitions",
        "procedures",
        "models"
    };
    private static final String[] FLINK_EXPLAIN_DETAILS = {
        "plan", "estimated_cost", "changelog_mode", "json_execution_plan", "plan_advice"
    };

    /** Changes to a table that leave its definition in Flink as it is. */
    private static final String[] POSTGRES_ALTERATIONS = {
        "owner", "enable", "disable", "force", "no", "cluster", "replica"
    };

    private static final FlinkNames NO_NAMES = new FlinkNames() {
        @Override
        public Map<String, Kind> relationsNamed(String name) {
            return Map.of();
        }

        @Override
        public boolean isFunction(@Nullable String schema, String name) {
            return false;
        }

        @Override
        public void refresh() {}
    };

    /**
     * A guess that never blocks, to be {@link #confirm}ed if it is Flink.
     *
     * @param sql one statement
     * @param currentSchema null if it is not known, and then a bare name counts if Flink has it in any schema
     * @param temporaryNames the session's own tables, views and functions, in lower case
     */
    public Route route(String sql, @Nullable String currentSchema, Set<String> temporaryNames) {
        return route(sql, new Scope(names, currentSchema, temporaryNames, Set.of()));
    }

    /**
     * The last word on a statement, which may block. A name that sends it to Flink is first looked up anew, since
     * PostgreSQL may just have dropped it, or gained a function of that name.
     *
     * @param postgresNames those that hide Flink's, such as the session's temporary tables in PostgreSQL
     */
    public Route confirm(String sql, String currentSchema, Set<String> temporaryNames, Set<String> postgresNames) {
        Scope scope = new Scope(names, currentSchema, temporaryNames, postgresNames);
        Route route = route(sql, scope);
        if (route == Route.POSTGRES || isFlinksByItsWords(sql)) {
            return route;
        }
        names.refresh();
        return route(sql, scope);
    }

    /** Whether the statement is Flink's whatever its names stand for. */
    public static boolean isFlinksByItsWords(String sql) {
        return route(sql, new Scope(NO_NAMES, null, Set.of(), Set.of())) == Route.FLINK;
    }

    private static Route route(String sql, Scope scope) {
        Lexer tokens = new Lexer(sql);
        return (tokens.skip("explain") ? explains(tokens, scope) : isFlinks(tokens, scope))
                ? Route.FLINK
                : Route.POSTGRES;
    }

    private static boolean isFlinks(Lexer tokens, Scope scope) {
        if (tokens.atQuery() || tokens.isAny("insert", "update", "delete")) {
            return QueryScan.usesFlink(tokens, scope);
        }
        String verb = tokens.keyword();
        tokens.advance();
        return switch (verb) {
            case "create" -> creates(tokens, scope);
            case "drop", "alter" -> changes(verb, tokens, scope);
            case "set", "reset" -> tokens.is(Token.STRING) || tokens.atStatementEnd();
            case "show" -> tokens.isAny(FLINK_SHOWS);
            case "call" -> tokens.isName() && "weir".equals(Name.read(tokens).schema());
            case "copy" ->
                tokens.is('(')
                        ? QueryScan.usesFlink(tokens, scope)
                        : tokens.isName() && scope.isFlinkOnly(Name.read(tokens));
            case "execute" ->
                tokens.skip("statement", "set")
                        || tokens.skip("insert", "into")
                        || (tokens.skip("plan") && tokens.is(Token.STRING));
            case "begin" -> tokens.skip("statement", "set");
            case "load" -> tokens.is("module");
            case "describe", "desc", "use", "add", "remove", "unload", "stop", "compile", "statement" -> true;
            default -> false;
        };
    }

    private static boolean explains(Lexer tokens, Scope scope) {
        if (tokens.isAny(FLINK_EXPLAIN_DETAILS) || tokens.is("materialized") || isOnlyAName(tokens.fork())) {
            return true;
        }
        return tokens.is('(') || tokens.isAny("analyze", "verbose")
                ? QueryScan.usesFlink(tokens, scope)
                : isFlinks(tokens, scope);
    }

    private static boolean isOnlyAName(Lexer tokens) {
        if (!tokens.isName() || tokens.is("select")) {
            return false;
        }
        Name.read(tokens);
        return tokens.atStatementEnd();
    }

    private static boolean creates(Lexer tokens, Scope scope) {
        if (tokens.skip("or", "alter")) {
            return true;
        }
        tokens.skip("or", "replace");
        boolean temporary = tokens.skip("temporary");
        if (isFlinkObject(tokens) || (temporary && tokens.isAny("system", "function"))) {
            return true;
        }
        if (tokens.skip("function")) {
            // PostgreSQL's functions have a parameter list; Flink's name a class.
            tokens.skip("if", "not", "exists");
            Name.read(tokens);
            return tokens.is("as");
        }
        boolean isTable = tokens.skip("table");
        if (!isTable && !tokens.skip("view")) {
            return false;
        }
        tokens.skip("if", "not", "exists");
        int depth = 0;
        while (!tokens.atStatementEnd() && !(depth == 0 && tokens.skip("as"))) {
            if (tokens.is(Token.BACKTICK_NAME) || tokens.skip("watermark", "for")) {
                return true;
            } else if (tokens.skip("with")) {
                if (tokens.skip('(')) {
                    depth++;
                    if (tokens.is(Token.STRING)) {
                        return true;
                    }
                }
            } else if (isTable && tokens.skip("like")) {
                if (depth == 0 || (tokens.isName() && scope.isFlinkOnly(Name.read(tokens)))) {
                    return true;
                }
            } else {
                depth += tokens.is('(') ? 1 : tokens.is(')') ? -1 : 0;
                tokens.advance();
            }
        }
        return QueryScan.usesFlink(tokens, scope);
    }

    private static boolean changes(String verb, Lexer tokens, Scope scope) {
        if (isFlinkObject(tokens) || tokens.is("temporary")) {
            return true;
        }
        if (tokens.skip("function")) {
            tokens.skip("if", "exists");
            return tokens.isName() && scope.isFunction(Name.read(tokens)) && !tokens.is('(');
        }
        if (!tokens.skip("table") && !tokens.skip("view")) {
            return false;
        }
        do {
            tokens.skip("if", "exists");
            tokens.skip("only");
            Name name = tokens.isName() ? Name.read(tokens) : null;
            if (name != null && scope.isDeclared(name)) {
                return verb.equals("drop")
                        || (!tokens.isAny(POSTGRES_ALTERATIONS)
                                && (scope.isFlinkOnly(name) || !attaches(tokens, scope.isResult(name))));
            }
        } while (verb.equals("drop") && tokens.skip(','));
        return false;
    }

    /** Checks, defaults and foreign keys are PostgreSQL's. So are a result's columns, which no declaration lists. */
    private static boolean attaches(Lexer tokens, boolean toResult) {
        if (tokens.skip("add")) {
            if (tokens.skip("constraint")) {
                tokens.advance();
            }
            return tokens.isAny("check", "foreign") || (toResult && !tokens.is("watermark"));
        }
        if (tokens.skip("drop")) {
            return toResult || tokens.is("constraint");
        }
        if (tokens.skip("rename")) {
            return toResult && !tokens.is("to");
        }
        return tokens.isAny("alter", "validate");
    }

    private static boolean isFlinkObject(Lexer tokens) {
        return tokens.skip("materialized", "table") || tokens.isAny("catalog", "model");
    }
}
