package dev.weir.engine.format.json;

import dev.weir.engine.format.Bytes;
import dev.weir.engine.format.Limits;
import dev.weir.engine.format.Utf8;
import dev.weir.engine.format.text.Span;

/** Steps over the values of RFC 8259, checking every byte. Methods take an offset and give the offset after. */
final class JsonCursor {
    /** The text is not JSON, or the chunk ends within it. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final int at;

        Malformed(String what, int at) {
            super(what, null, false, false);
            this.at = at;
        }
    }

    static final String NOT_UTF8 = "a byte is not UTF-8";

    private static final long QUOTES = Bytes.repeat('"');
    private static final long BACKSLASHES = Bytes.repeat('\\');
    private static final long SPACES = Bytes.repeat(' ');
    private static final long ZEROS = Bytes.repeat('0');
    private static final long ABOVE_NINE = Bytes.repeat(0x80 - 10);
    private static final int NULL = 0x6c6c756e;
    private static final int TRUE = 0x65757274;
    private static final int ALSE = 0x65736c61;

    byte[] bytes = {};

    /** The line breaks passed. */
    int lines;

    /** The last value passed. */
    long span;

    private long stringKind;

    int value(int from, int depth) {
        int at = bytes[from] > ' ' ? from : whitespace(from);
        byte first = bytes[at];
        if (first == '"') {
            return string(at);
        }
        if (first > '9') {
            return wordOrNested(at, depth);
        }
        int end = number(at);
        span = Span.of(Span.LITERAL, at, end);
        return end;
    }

    int whitespace(int from) {
        byte[] text = bytes;
        for (int at = from; ; at++) {
            byte next = text[at];
            if (next > ' ') {
                return at;
            }
            if (next == '\n' || (next == '\r' && text[at + 1] != '\n')) {
                lines++;
            } else if (next != ' ' && next != '\t' && next != '\r') {
                return at;
            }
        }
    }

    /** Passes a key and its colon, and leaves the key in {@link #span}. */
    int key(int from) {
        int at = whitespace(from);
        if (bytes[at] != '"') {
            throw new Malformed("a key in double quotes was expected", at);
        }
        at = whitespace(string(at));
        if (bytes[at] != ':') {
            throw new Malformed("':' was expected", at);
        }
        return at + 1;
    }

    private int string(int opening) {
        byte[] text = bytes;
        int at = opening + 1;
        stringKind = Span.TEXT;
        while (true) {
            long word = Bytes.word(text, at);
            long stops = Bytes.findEqual(word, QUOTES)
                    | Bytes.findEqual(word, BACKSLASHES)
                    | ((word - SPACES | word) & Bytes.HIGH_BITS);
            if (stops == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Bytes.firstMatch(stops);
            if (text[at] == '"') {
                span = Span.of(stringKind, opening + 1, at);
                return at + 1;
            }
            at = text[at] == '\\' ? escape(at) : beyondAscii(at);
        }
    }

    private int escape(int at) {
        stringKind = Span.ESCAPED;
        if (bytes[at + 1] == 'u') {
            for (int digit = at + 2; digit < at + 6; digit++) {
                if (Character.digit(bytes[digit], 16) < 0) {
                    throw new Malformed("four hexadecimal digits were expected", at);
                }
            }
            return at + 6;
        }
        return switch (bytes[at + 1]) {
            case '"', '\\', '/', 'b', 'f', 'n', 'r', 't' -> at + 2;
            default -> throw new Malformed("a backslash starts no known escape", at);
        };
    }

    private int beyondAscii(int from) {
        if (bytes[from] >= 0) {
            throw new Malformed("a string is not closed, or holds a control character", from);
        }
        int at = from;
        do {
            int length = Utf8.sequenceLength(bytes, at);
            if (length == 0) {
                throw new Malformed(NOT_UTF8, at);
            }
            at += length;
        } while (bytes[at] < 0);
        return at;
    }

    private int number(int from) {
        byte[] text = bytes;
        int at = text[from] == '-' ? from + 1 : from;
        at = text[at] == '0' ? at + 1 : digits(at);
        if (text[at] == '.') {
            at = digits(at + 1);
        }
        if ((text[at] | 0x20) == 'e') {
            at = digits(text[at + 1] == '-' || text[at + 1] == '+' ? at + 2 : at + 1);
        }
        return at;
    }

    private int digits(int from) {
        for (int at = from; ; at += Long.BYTES) {
            long values = Bytes.word(bytes, at) ^ ZEROS;
            long others = (values + ABOVE_NINE | values) & Bytes.HIGH_BITS;
            if (others != 0) {
                int end = at + Bytes.firstMatch(others);
                if (end == from) {
                    throw new Malformed("a value was expected", from);
                }
                return end;
            }
        }
    }

    private int wordOrNested(int at, int depth) {
        byte first = bytes[at];
        long word = Bytes.word(bytes, at);
        int end;
        long kind = Span.LITERAL;
        if (first == '{' || first == '[') {
            end = nested(at, depth + 1);
            kind = Span.NESTED;
        } else if ((int) word == NULL) {
            end = at + 4;
            kind = Span.NULL;
        } else if ((int) word == TRUE) {
            end = at + 4;
        } else if (first == 'f' && (int) (word >>> 8) == ALSE) {
            end = at + 5;
        } else {
            throw new Malformed("a value was expected", at);
        }
        span = Span.of(kind, at, end);
        return end;
    }

    private int nested(int opening, int depth) {
        if (depth > Limits.JSON_DEPTH) {
            throw new Malformed("it is nested deeper than the limit of " + Limits.JSON_DEPTH + " levels", opening);
        }
        boolean object = bytes[opening] == '{';
        char closing = object ? '}' : ']';
        int at = whitespace(opening + 1);
        if (bytes[at] == closing) {
            return at + 1;
        }
        while (true) {
            at = whitespace(value(object ? key(at) : at, depth));
            if (bytes[at] == closing) {
                return at + 1;
            }
            if (bytes[at] != ',') {
                throw new Malformed("',' or '" + closing + "' was expected", at);
            }
            at++;
        }
    }
}
