package dev.weir.planner.statement;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.statement.SqlTokens.Word;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.flink.sql.parser.impl.ParseException;
import org.jspecify.annotations.Nullable;

/** Words a parser's failure, and guesses at the usual slips. */
final class SyntaxErrors {
    private static final int MOST_EXPECTED = 6;
    private static final int LONGEST_QUOTE = 40;
    private static final Set<String> BEFORE_A_NAME = Set.of(",", "(", "AS", "BY", "SELECT", "TABLE", "VIEW", ".");
    private static final List<String> CLAUSES =
            List.of("SELECT", "FROM", "WHERE", "GROUP", "ORDER", "HAVING", "WATERMARK", "INTERVAL", "TABLE");

    private SyntaxErrors() {}

    static WeirException translate(SqlParseException failure, SqlTokens tokens) {
        SqlParserPos place = failure.getPos();
        String message = String.valueOf(failure.getMessage());
        int index = place == null ? -1 : tokens.indexAt(place.getLineNum(), place.getColumnNum());
        boolean atEnd = message.contains("Encountered \"<EOF>\"");
        // The parser looks one token ahead, and blames the operator before a token that can't follow it.
        if (index >= 0
                && (tokens.get(index + 1).text().startsWith("\"")
                        || tokens.get(index).is("=") && tokens.get(index + 1).is("="))) {
            index++;
        }
        WeirException error;
        if (index >= 0 && isReservedFunction(tokens, index)) {
            return tokens.get(index)
                    .blame(KnownMistakes.unknownFunction(tokens.get(index).text(), List.of()));
        } else if (atEnd) {
            index = tokens.words().size() - 1;
            error = new WeirException(ErrorCode.SYNTAX_ERROR, "The statement ends before it is complete.")
                    .withHint(unclosed(tokens));
        } else if (index >= 0 && isAboutAToken(failure, message)) {
            error = new WeirException(ErrorCode.SYNTAX_ERROR, "Syntax error at " + quote(tokens.get(index)) + ".")
                    .withHint(hint(tokens, index, expected(failure)));
        } else if (message.startsWith("Lexical error")) {
            error = new WeirException(ErrorCode.SYNTAX_ERROR, "A quote or a comment is never closed.");
        } else if (message.matches("(?s)Literal .* can not be parsed.*")) {
            error = new WeirException(ErrorCode.OUT_OF_RANGE, "This number is too large to stand here.");
        } else if (message.startsWith("Expecting alias, found character literal")) {
            error = new WeirException(ErrorCode.SYNTAX_ERROR, "A string can't stand here.")
                    .withHint("Put a comma or an operator before it, or quote a name with `backticks`.");
        } else {
            error = new WeirException(ErrorCode.SYNTAX_ERROR, Sentences.first(Sentences.plain(message)));
        }
        List<String> expected = expected(failure);
        if (!expected.isEmpty() && expected.size() <= MOST_EXPECTED) {
            error.withDetail("Expected " + String.join(" or ", expected) + ".");
        }
        if (index >= 0) {
            return tokens.get(index).blame(error);
        }
        return place == null || place.getLineNum() < 1
                ? error
                : error.at(place.getLineNum(), Math.max(1, place.getColumnNum()));
    }

    /** The standard reserves the names of many functions that Flink does not have. */
    private static boolean isReservedFunction(SqlTokens tokens, int index) {
        Word word = tokens.get(index);
        return word.isReserved()
                && word.text().matches("(?i)STRING_AGG|GROUP_CONCAT|CORR|REGR_\\w+|\\w+_REGEX|WIDTH_BUCKET|MEDIAN")
                && tokens.get(index + 1).is("(");
    }

    private static boolean isAboutAToken(SqlParseException failure, String message) {
        return (failure.getCause() instanceof ParseException cause && cause.currentToken != null)
                || message.startsWith("Non-query expression")
                || message.startsWith("Incorrect syntax near");
    }

    private static @Nullable String hint(SqlTokens tokens, int index, List<String> expected) {
        Word word = tokens.get(index);
        Word before = tokens.get(index - 1);
        Word after = tokens.get(index + 1);
        if (word.text().startsWith("\"")) {
            return "In Flink SQL, quote a name with `backticks`, and text with 'single quotes'.";
        } else if (word.is("'")) {
            return "This quote is never closed.";
        } else if (word.is("::") || word.is(":")) {
            return "In Flink SQL, write CAST(value AS type).";
        } else if (word.is("=") && before.is("=")) {
            return "Compare with a single =.";
        } else if (word.is("INTERVAL")
                || before.is("INTERVAL")
                || tokens.get(index - 2).is("INTERVAL")) {
            return "Write an interval as INTERVAL '5' MINUTE.";
        } else if (word.is("IF") && tokens.get(index - 2).is("MATERIALIZED")
                || before.is("IF") && tokens.get(index - 3).is("MATERIALIZED")) {
            return "CREATE MATERIALIZED TABLE has no IF NOT EXISTS. Run DROP MATERIALIZED TABLE IF EXISTS first.";
        } else if (word.is("VIEW") && before.is("MATERIALIZED") || word.is("MATERIALIZED") && after.is("VIEW")) {
            return "Did you mean MATERIALIZED TABLE?";
        } else if (word.is("SELECT") && tokens.get(0).is("CREATE") && !before.is("AS") && expected.contains("AS")) {
            return "Put AS before the query.";
        } else if (word.is("WATERMARK") && expected.contains("\",\"")) {
            return "Put a comma before it.";
        } else if (tokens.get(0).is("DROP") && (word.is(",") || word.is("CASCADE"))) {
            return "Drop one at a time, starting with the materialized tables.";
        } else if (tokens.get(0).is("ALTER") && word.is("COLUMN")) {
            return "The columns of a stream or a connector table can't be altered. Drop it and create it again.";
        } else if (before.is("EXPLAIN")) {
            return "EXPLAIN takes no options for a Flink query.";
        } else if (before.is(",") && (word.is(")") || word.is("FROM"))) {
            return "Remove the comma before it.";
        } else if (after.is("=") && !word.text().startsWith("'") && expected.contains("a string")) {
            return "Write an option as 'key' = 'value'.";
        } else if (word.isReserved() && BEFORE_A_NAME.contains(before.text().toUpperCase(Locale.ROOT))) {
            return quote(word) + " is a reserved word. To use it as a name, write `" + word.text() + "`.";
        }
        String keyword = misspelt(word, expected);
        for (int back = 1; keyword == null && back <= 2; back++) {
            keyword = misspelt(tokens.get(index - back), CLAUSES);
        }
        return keyword != null ? keyword : misspelt(word, CLAUSES);
    }

    private static @Nullable String misspelt(Word word, List<String> keywords) {
        String text = word.text().toUpperCase(Locale.ROOT);
        if (text.length() < 4 || word.isReserved() || keywords.contains(text)) {
            return null;
        }
        return Suggestions.closest(text, keywords)
                .filter(keyword -> keyword.charAt(0) == text.charAt(0)
                        && LevenshteinDistance.getDefaultInstance().apply(keyword, text) <= 2)
                .map(keyword -> "Did you mean " + keyword + " instead of \"" + word.text() + "\"?")
                .orElse(null);
    }

    private static @Nullable String unclosed(SqlTokens tokens) {
        long open = tokens.words().stream().filter(word -> word.is("(")).count();
        long closed = tokens.words().stream().filter(word -> word.is(")")).count();
        return open > closed ? "A closing parenthesis is missing." : null;
    }

    private static List<String> expected(SqlParseException failure) {
        if (failure.getExpectedTokenSequences() == null) {
            return List.of();
        }
        return failure.getExpectedTokenNames().stream()
                .map(name -> {
                    if (name.contains("IDENTIFIER")) {
                        return "a name";
                    } else if (name.contains("STRING")) {
                        return "a string";
                    } else if (name.contains("LITERAL")) {
                        return "a number";
                    }
                    return name.equals("<EOF>") ? "the end" : name.replaceAll("^\"([A-Z_]+)\"$", "$1");
                })
                .distinct()
                .toList();
    }

    /** A string is never repeated, since it may be a secret whose key was mistyped. */
    private static String quote(Word word) {
        String text = word.text();
        if (text.length() > 1 && text.endsWith("'")) {
            return "this string";
        }
        return "\"" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "…" : text) + "\"";
    }
}
