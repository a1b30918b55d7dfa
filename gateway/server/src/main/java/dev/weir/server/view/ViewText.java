package dev.weir.server.view;

import dev.weir.server.sql.Lexer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** A cursor over a view's query. Whatever is not what the caller expects is the part at fault. */
final class ViewText extends Lexer {
    private static final String OPERATOR_SIGNS = "+-*/<>=~!@#%^&|?";

    ViewText(String text, int offset) {
        super(text, offset);
    }

    @Override
    public ViewText fork() {
        return new ViewText(text, start());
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
            throw Untranslatable.part(is(Token.WORD) ? current().toUpperCase(Locale.ROOT) : "the text " + ahead());
        }
    }

    /** Takes whichever of the keywords comes next, in upper case. */
    Optional<String> takeAny(String... anyKeyword) {
        return isAny(anyKeyword) ? Optional.of(expectAny(anyKeyword)) : Optional.empty();
    }

    String expectAny(String... anyKeyword) {
        require(isAny(anyKeyword));
        return take().toUpperCase(Locale.ROOT);
    }

    String word() {
        require(is(Token.WORD));
        return take();
    }

    /** A name in double quotes, as it is meant. */
    String quotedName() {
        return unquoted(Token.QUOTED_NAME, "\"");
    }

    String string() {
        return unquoted(Token.STRING, "'");
    }

    /** PostgreSQL puts a number in parentheses before it casts it. */
    boolean atNumber() {
        ViewText ahead = fork();
        if (!ahead.skip('(') || !ahead.is(Token.NUMBER)) {
            return is(Token.NUMBER);
        }
        ahead.number();
        return ahead.is(')');
    }

    BigDecimal number() {
        boolean enclosed = skip('(');
        require(is(Token.NUMBER));
        String whole = take();
        BigDecimal number = new BigDecimal(skip('.') ? whole + "." + take() : whole);
        require(!enclosed || skip(')'));
        return number;
    }

    /** The signs of an operator, or nothing. PostgreSQL prints a space after each. */
    String operator() {
        StringBuilder signs = new StringBuilder();
        while (is(Token.SYMBOL) && OPERATOR_SIGNS.contains(current())) {
            signs.append(take());
        }
        return signs.toString();
    }

    /** Whether a name follows the parentheses that open here. */
    boolean hasNameAfterParentheses() {
        Lexer ahead = fork();
        ahead.toClosingParenthesis();
        ahead.advance();
        return ahead.is(Token.QUOTED_NAME);
    }

    /** One or more, with commas between. */
    List<String> list(Supplier<String> item) {
        List<String> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (skip(','));
        return items;
    }

    /** As {@link #list}, written out with its commas. */
    String joined(Supplier<String> item) {
        return String.join(", ", list(item));
    }

    String inParentheses(Supplier<String> content) {
        expect('(');
        String inner = content.get();
        expect(')');
        return "(" + inner + ")";
    }

    private String unquoted(Token kind, String quote) {
        require(is(kind));
        String quoted = take();
        return quoted.substring(1, quoted.length() - 1).replace(quote + quote, quote);
    }

    private String ahead() {
        return text.substring(start()).lines().findFirst().orElse("").replace("\"", "");
    }

    private String current() {
        return text.substring(start(), end());
    }

    private String take() {
        String token = current();
        advance();
        return token;
    }
}
