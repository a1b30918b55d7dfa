package dev.weir.engine.format.text;

/** Where a field's text lies in its chunk, and what kind of text it is, in one long. */
public final class Span {
    /** The row has no such field. */
    public static final long ABSENT = 0;

    public static final long NULL = 1L << 60;
    public static final long TEXT = 2L << 60;

    /** A JSON number, true or false. */
    public static final long LITERAL = 3L << 60;

    /** Text that has escapes still to be undone. */
    public static final long ESCAPED = 4L << 60;

    /** A JSON object or array. */
    public static final long NESTED = 5L << 60;

    /** Set where a JSON key matched only by ignoring case, so that an exact match can take its place. */
    public static final long INEXACT = Long.MIN_VALUE;

    private static final long KIND = 7L << 60;
    private static final int LENGTH = (1 << 28) - 1;

    private Span() {}

    public static long of(long kind, int from, int to) {
        return kind | (long) (to - from) << 32 | from;
    }

    public static long kind(long span) {
        return span & KIND;
    }

    /** Whether the bytes are the value's text as they stand. */
    static boolean isVerbatim(long span) {
        return kind(span) == TEXT || kind(span) == LITERAL;
    }

    public static int from(long span) {
        return (int) span;
    }

    public static int length(long span) {
        return (int) (span >>> 32) & LENGTH;
    }

    public static int to(long span) {
        return from(span) + length(span);
    }
}
