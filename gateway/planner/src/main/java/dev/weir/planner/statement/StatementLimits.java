package dev.weir.planner.statement;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.SqlTokens.Word;

/** Refuses, before any parsing, statements that would exhaust the planner. */
public final class StatementLimits {
    public static final int MAX_CHARACTERS = 1 << 20;
    public static final int MAX_NESTING = 100;

    private StatementLimits() {}

    public static SqlTokens tokensOf(String sql) {
        if (sql.length() > MAX_CHARACTERS) {
            throw new WeirException(
                            ErrorCode.LIMIT_EXCEEDED,
                            "The statement has " + sql.length() + " characters, and a Flink statement may have "
                                    + MAX_CHARACTERS + ".")
                    .withHint("Put long lists of values into a table, and join it.");
        }
        SqlTokens tokens = new SqlTokens(sql);
        int depth = 0;
        for (Word word : tokens.words()) {
            if (word.is("(") || word.is("[") || word.is("CASE")) {
                depth++;
            } else if (word.is(")") || word.is("]") || word.is("END")) {
                depth = Math.max(0, depth - 1);
            }
            if (depth > MAX_NESTING) {
                throw word.blame(new WeirException(
                        ErrorCode.TOO_COMPLEX, "The statement is nested more than " + MAX_NESTING + " levels deep."));
            }
        }
        return tokens;
    }
}
