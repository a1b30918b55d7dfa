package dev.weir.server.view;

import dev.weir.server.sql.Lexer;
import dev.weir.server.sql.Lexer.Token;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** A cursor over a view's query. Whatever is not what the caller expects is the part at fault. */
final class ViewText {
    private static final String OPERATOR_SIGNS = "+-*/<>=~!@#%^&|?";

    private final String text;
    private final Lexer tokens;

    ViewText(String text) {
        this.text = text;
        tokens = new Lexer(text);
    }

    private ViewText(String text, Lexer tokens) {
        this.text = text;
        this.tokens = tokens;
    }

    /** A second cursor at the same place, for looking ahead. */
    ViewText fork() {
        return new ViewText(text, tokens.fork());
    }

    boolean at(Token kind) {
        return tokens.token() == kind;
    }

    boolean at(char sign) {
        return tokens.is(sign);
    }

    boolean at(String... anyKeyword) {
        return tokens.isAny(anyKeyword);
    }

    boolean atEnd() {
        return tokens.atStatementEnd();
    }

    boolean skip(char sign) {
        return tokens.skip(sign);
    }

    boolean skip(String... keywords) {
        return tokens.skip(keywords);
    }

    /** Whether {@code ::} came next. */
    boolean skipCast() {
        boolean found = skip(':');
        if (found) {
            expect(':');
        }
        return found;
    }

    void expect(char sign) {
        require(skip(sign));
    }

    void expect(String... keywords) {
        require(skip(keywords));
    }

    void require(boolean expected) {
        if (!expected) {
            throw Untranslatable.part(at(Token.WORD) ? current().toUpperCase(Locale.ROOT) : "the text " + ahead());
        }
    }

    /** Takes whichever of the keywords comes next, in upper case. */
    Optional<String> keyword(String... anyKeyword) {
        return at(anyKeyword) ? Optional.of(take().toUpperCase(Locale.ROOT)) : Optional.empty();
    }

    String word() {
        require(at(Token.WORD));
        return take();
    }

    String name() {
        return unquoted(Token.QUOTED_NAME, "\"");
    }

    String string() {
        return unquoted(Token.STRING, "'");
    }

    BigDecimal number() {
        require(at(Token.NUMBER));
        String whole = take();
        return new BigDecimal(skip('.') ? whole + "." + take() : whole);
    }

    /** The signs of an operator, or nothing. PostgreSQL prints a space after each. */
    String operator() {
        StringBuilder signs = new StringBuilder();
        while (at(Token.SYMBOL) && OPERATOR_SIGNS.contains(current())) {
            signs.append(take());
        }
        return signs.toString();
    }

    /** Whether a name follows the parentheses that open here. */
    boolean hasNameAfterParentheses() {
        Lexer ahead = tokens.fork();
        ahead.toClosingParenthesis();
        ahead.advance();
        return ahead.token() == Token.QUOTED_NAME;
    }

    /** One or more, with commas between. */
    List<String> list(Supplier<String> item) {
        List<String> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (skip(','));
        return items;
    }

    String inParentheses(Supplier<String> content) {
        expect('(');
        String inner = content.get();
        expect(')');
        return "(" + inner + ")";
    }

    private String unquoted(Token kind, String quote) {
        require(at(kind));
        String quoted = take();
        return quoted.substring(1, quoted.length() - 1).replace(quote + quote, quote);
    }

    private String ahead() {
        return text.substring(tokens.start()).lines().findFirst().orElse("").replace("\"", "");
    }

    private String current() {
        return text.substring(tokens.start(), tokens.end());
    }

    private String take() {
        String token = current();
        tokens.advance();
        return token;
    }
}
