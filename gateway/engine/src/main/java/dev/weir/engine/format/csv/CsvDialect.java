package dev.weir.engine.format.csv;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The marks of one CSV file.
 *
 * @param quote an ASCII character, or {@link #NONE}; so is {@code escape}
 * @param padded whether blanks around the fields are layout, not data
 */
record CsvDialect(
        String separator,
        int quote,
        int escape,
        boolean comments,
        boolean padded,
        String elementSeparator,
        @Nullable String nullLiteral) {
    /** Equal to no byte. */
    static final int NONE = 256;

    CsvDialect separatedBy(String other) {
        return new CsvDialect(other, quote, escape, comments, padded, elementSeparator, nullLiteral);
    }

    CsvDialect withPadding() {
        return new CsvDialect(separator, quote, escape, comments, true, elementSeparator, nullLiteral);
    }

    CsvDialect withoutNullLiteral() {
        return new CsvDialect(separator, quote, escape, comments, padded, elementSeparator, null);
    }

    byte @Nullable [] nullBytes() {
        return nullLiteral == null ? null : nullLiteral.getBytes(StandardCharsets.UTF_8);
    }
}
