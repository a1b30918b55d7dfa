package dev.weir.server.sql;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.error.WeirException.Position;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts between offsets and lines and columns. */
public final class TextPositions {
    private static final Pattern LINE_END = Pattern.compile("\r\n|\r|\n");

    private TextPositions() {}

    /** Where in {@code sql} a failure points, by its position or by the first token that is its word. */
    public static OptionalInt offsetOf(WeirException failure, String sql) {
        Position position = failure.position();
        if (position != null) {
            return OptionalInt.of(offsetOf(position, sql));
        }
        String word = failure.nearWord();
        if (word != null) {
            String name = word.toLowerCase(Locale.ROOT);
            for (Lexer tokens = new Lexer(sql); !tokens.atEnd(); tokens.advance()) {
                if (tokens.name().equals(name) || tokens.name().equals("'" + name + "'")) {
                    return OptionalInt.of(tokens.start());
                }
            }
        }
        return OptionalInt.empty();
    }

    public static Position positionOf(int offset, String text) {
        int line = 1;
        int lineStart = 0;
        for (Matcher ends = LINE_END.matcher(text).region(0, offset); ends.find(); line++) {
            lineStart = ends.end();
        }
        return new Position(line, text.codePointCount(lineStart, offset) + 1);
    }

    private static int offsetOf(Position position, String text) {
        int lineStart = 0;
        Matcher ends = LINE_END.matcher(text);
        for (int line = 1; line < position.line() && ends.find(); line++) {
            lineStart = ends.end();
        }
        return Math.min(text.length(), lineStart + Math.max(0, position.column() - 1));
    }
}
