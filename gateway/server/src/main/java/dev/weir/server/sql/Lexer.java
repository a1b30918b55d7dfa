package dev.weir.server.sql;

import java.util.Locale;

/**
 * A cursor over the tokens of SQL text in either dialect. It skips comments, allocates nothing, and never fails: a
 * quote that does not close runs to the end, for a real parser to report.
 */
public class Lexer {
    public enum Token {
        WORD,
        /** PostgreSQL's {@code "name"}. */
        QUOTED_NAME,
        /** Flink's {@code `name`}. */
        BACKTICK_NAME,
        STRING,
        NUMBER,
        /** {@code $1}. */
        PARAMETER,
        /** Any other single character. */
        SYMBOL,
        END
    }

    protected final String text;
    private Token token = Token.END;
    private int start;
    private int end;
    private int hintEnd;

    /** Stands on the first token. */
    public Lexer(String text) {
        this(text, 0);
    }

    /** Stands on the first token at or after {@code offset}. */
    public Lexer(String text, int offset) {
        this.text = text;
        end = offset;
        advance();
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    /** Where the last hint so far ended. A hint is skipped like any comment, but is part of its statement. */
    public int hintEnd() {
        return hintEnd;
    }

    public boolean atEnd() {
        return token == Token.END;
    }

    /** Whether this is the last of the statement: a semicolon, or the end of the text. */
    public boolean atStatementEnd() {
        return atEnd() || is(';');
    }

    public boolean is(char symbol) {
        return token == Token.SYMBOL && text.charAt(start) == symbol;
    }

    public boolean is(String keyword) {
        return token == Token.WORD
                && end - start == keyword.length()
                && text.regionMatches(true, start, keyword, 0, end - start);
    }

    public boolean isAny(String... keywords) {
        for (String keyword : keywords) {
            if (is(keyword)) {
                return true;
            }
        }
        return false;
    }

    public boolean is(Token kind) {
        return token == kind;
    }

    /** Whether a query starts here. */
    public boolean atQuery() {
        return is('(') || isAny("select", "with", "values", "table");
    }

    public boolean isName() {
        return token == Token.WORD || token == Token.QUOTED_NAME || token == Token.BACKTICK_NAME;
    }

    /** The token without the quotes of a name, and in lower case unless those were double. */
    public String name() {
        int quotes = isName() && token != Token.WORD && end - start > 1 ? 1 : 0;
        String name = text.substring(start + quotes, end - quotes);
        return token == Token.QUOTED_NAME ? name : name.toLowerCase(Locale.ROOT);
    }

    /** The token in lower case if it is a bare word, and otherwise empty. */
    public String keyword() {
        return token == Token.WORD ? name() : "";
    }

    /** Moves past these keywords if they all come next, and otherwise stays. */
    public boolean skip(String... keywords) {
        int from = start;
        for (String keyword : keywords) {
            if (!is(keyword)) {
                if (start != from) {
                    end = from;
                    advance();
                }
                return false;
            }
            advance();
        }
        return true;
    }

    public boolean skip(char symbol) {
        boolean found = is(symbol);
        if (found) {
            advance();
        }
        return found;
    }

    /** From an opening parenthesis, moves to the one that closes it, or to the end of the statement. */
    public void toClosingParenthesis() {
        for (int depth = 0; !atStatementEnd(); advance()) {
            depth += is('(') ? 1 : is(')') ? -1 : 0;
            if (depth == 0) {
                return;
            }
        }
    }

    /** A second cursor at the same token, for looking ahead. */
    public Lexer fork() {
        return new Lexer(text, start);
    }

    public void advance() {
        start = afterBlanks(end);
        if (start == text.length()) {
            found(Token.END, start);
            return;
        }
        char first = text.charAt(start);
        if (first == '\'') {
            found(Token.STRING, afterQuoted(start, false));
        } else if (first == '"' || first == '`') {
            found(first == '"' ? Token.QUOTED_NAME : Token.BACKTICK_NAME, afterQuoted(start, false));
        } else if ((first == 'E' || first == 'e') && at(start + 1) == '\'') {
            found(Token.STRING, afterQuoted(start + 1, true));
        } else if (isLetter(first)) {
            int next = start + 1;
            while (isLetter(at(next)) || isDigit(at(next)) || at(next) == '$') {
                next++;
            }
            found(Token.WORD, next);
        } else if (isDigit(first)) {
            found(Token.NUMBER, afterDigits(start));
        } else if (first == '$') {
            readDollar();
        } else if (first == '/' && at(start + 1) == '*') {
            // Only a comment that never closes gets here. As a blank, it would swallow the rest unnoticed.
            found(Token.SYMBOL, text.length());
        } else {
            found(Token.SYMBOL, start + 1);
        }
    }

    private void readDollar() {
        if (isDigit(at(start + 1))) {
            found(Token.PARAMETER, afterDigits(start + 1));
            return;
        }
        int next = start + 1;
        while (isLetter(at(next)) || isDigit(at(next))) {
            next++;
        }
        if (at(next) != '$') {
            found(Token.SYMBOL, start + 1);
            return;
        }
        String tag = text.substring(start, next + 1);
        int closing = text.indexOf(tag, next + 1);
        found(Token.STRING, closing < 0 ? text.length() : closing + tag.length());
    }

    private void found(Token kind, int tokenEnd) {
        token = kind;
        end = tokenEnd;
    }

    private int afterDigits(int from) {
        int next = from;
        while (isDigit(at(next))) {
            next++;
        }
        return next;
    }

    private int afterQuoted(int opening, boolean backslashEscapes) {
        char quote = text.charAt(opening);
        for (int next = opening + 1; next < text.length(); next++) {
            char c = text.charAt(next);
            if (c == quote && at(next + 1) != quote) {
                return next + 1;
            }
            if (c == quote || (backslashEscapes && c == '\\')) {
                next++;
            }
        }
        return text.length();
    }

    private int afterBlanks(int from) {
        int next = from;
        while (next < text.length()) {
            char c = text.charAt(next);
            if (c == ' ' || (c >= '\t' && c <= '\r')) {
                next++;
            } else if (c == '-' && at(next + 1) == '-') {
                while (next < text.length() && at(next) != '\n' && at(next) != '\r') {
                    next++;
                }
            } else if (c == '/' && at(next + 1) == '*') {
                int after = afterComment(next);
                if (after < 0) {
                    break;
                }
                hintEnd = at(next + 2) == '+' ? after : hintEnd;
                next = after;
            } else {
                break;
            }
        }
        return next;
    }

    /** Comments nest, as in PostgreSQL. Returns -1 if this one does not close. */
    private int afterComment(int opening) {
        int depth = 0;
        for (int next = opening; next < text.length(); next++) {
            if (text.startsWith("/*", next)) {
                depth++;
                next++;
            } else if (text.startsWith("*/", next)) {
                next++;
                if (--depth == 0) {
                    return next + 1;
                }
            }
        }
        return -1;
    }

    private char at(int index) {
        return index < text.length() ? text.charAt(index) : '\0';
    }

    private static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 0x80;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
