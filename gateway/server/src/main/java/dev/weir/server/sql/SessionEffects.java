package dev.weir.server.sql;

import dev.weir.server.sql.Scope.Name;
import java.util.Optional;
import java.util.Set;

/** Tells what one of PostgreSQL's statements does that bears on the routing of those after it. */
public final class SessionEffects {
    private SessionEffects() {}

    public static boolean endsTransaction(String sql) {
        Lexer tokens = new Lexer(sql);
        return tokens.isAny("commit", "end", "rollback", "abort") || tokens.skip("prepare", "transaction");
    }

    public static boolean discardsTemporaries(String sql) {
        Lexer tokens = new Lexer(sql);
        return tokens.skip("discard") && tokens.isAny("all", "temp", "temporary");
    }

    /** Whether it may change the current schema, and does nothing that a rollback would not undo. */
    public static boolean movesSchema(String sql) {
        Lexer tokens = new Lexer(sql);
        if (tokens.skip("set") || tokens.skip("reset")) {
            if (tokens.isAny("session", "local")) {
                tokens.advance();
            }
            tokens.skip("session");
            return tokens.isName()
                    && Set.of("search_path", "schema", "role", "authorization", "all")
                            .contains(tokens.name());
        }
        if (tokens.skip("select") && tokens.isName() && Name.read(tokens).name().equals("set_config")) {
            tokens.toClosingParenthesis();
            return tokens.skip(')') && tokens.atStatementEnd();
        }
        return new Lexer(sql).skip("create", "schema");
    }

    /** The name, as it is written, of the table, view or function that it creates. */
    public static Optional<String> creates(String sql) {
        Lexer tokens = new Lexer(sql);
        if (!tokens.skip("create")) {
            return Optional.empty();
        }
        while (tokens.isAny("or", "replace", "global", "local", "temp", "temporary", "unlogged", "materialized")) {
            tokens.advance();
        }
        if (!tokens.skip("table") && !tokens.skip("view") && !tokens.skip("function")) {
            return Optional.empty();
        }
        tokens.skip("if", "not", "exists");
        return tokens.isName() ? Optional.of(Name.read(tokens).dotted()) : Optional.empty();
    }
}
