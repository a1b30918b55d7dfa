package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.server.sql.Lexer;
import dev.weir.server.sql.Splitter.Statement;
import dev.weir.server.sql.TextPositions;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The part of a client's text that Flink runs.
 *
 * @param text all that the client sent, or null if places in {@code sql} no longer match it
 * @param offset where {@code sql} starts in {@code text}
 * @param copyTarget for {@code COPY (query) TO …}, what follows the query
 */
record FlinkStatement(
        String sql,
        @Nullable String text,
        int offset,
        @Nullable String copyTarget) {
    private static final String EXECUTE_SET = "EXECUTE STATEMENT SET BEGIN ";

    static FlinkStatement of(String text, Statement statement) {
        String sql = statement.sql();
        Lexer tokens = new Lexer(sql);
        if (tokens.skip("begin", "statement", "set") && tokens.skip(';')) {
            // The SQL client's spelling, which Flink's parser does not take as one statement.
            return new FlinkStatement(EXECUTE_SET + sql.substring(tokens.start()), null, 0, null);
        }
        if (!tokens.skip("copy")) {
            return new FlinkStatement(sql, text, statement.start(), null);
        }
        int from = tokens.end();
        boolean hasQuery = tokens.is('(');
        tokens.toClosingParenthesis();
        if (!hasQuery || !tokens.is(')')) {
            throw new WeirException(
                            ErrorCode.WRONG_OBJECT_TYPE, "COPY cannot name a connector table or a streaming view.")
                    .withHint("To read one, write COPY (SELECT * FROM …) TO STDOUT.");
        }
        return new FlinkStatement(
                sql.substring(from, tokens.start()), text, statement.start() + from, sql.substring(tokens.end()));
    }

    FlinkStatement rewritten(String newSql) {
        return newSql.equals(sql) ? this : new FlinkStatement(newSql, null, 0, copyTarget);
    }

    /** Whether it only reads, so that running it before it is asked for does no harm. */
    boolean onlyReads() {
        Lexer tokens = new Lexer(sql);
        return tokens.atQuery()
                || tokens.isAny("show", "describe", "desc", "explain")
                || (tokens.skip("set") && tokens.atEnd());
    }

    /** What PostgreSQL is to run, given the query that reads Flink's result. */
    String forPostgres(String resultQuery) {
        return copyTarget == null ? resultQuery : "COPY (" + resultQuery + ")" + copyTarget;
    }

    Report report(WeirException failure) {
        Report report = Report.of(failure);
        OptionalInt place = TextPositions.offsetOf(failure, sql);
        return text == null || place.isEmpty() ? report : report.at(text, offset + place.getAsInt());
    }
}
