package dev.weir.engine.format;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Looks at eight bytes at a time. A search gives a word in which the first match has its high bit set; bits above that
 * one mean nothing.
 */
public final class Bytes {
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final long LOW_BITS = 0x0101010101010101L;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    public static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    public static long repeat(int value) {
        return (value & 0xffL) * LOW_BITS;
    }

    public static long findEqual(long word, long repeated) {
        return findBelow(word ^ repeated, LOW_BITS);
    }

    public static long findBelow(long word, long repeated) {
        return (word - repeated) & ~word & HIGH_BITS;
    }

    public static int firstMatch(long matches) {
        return Long.numberOfTrailingZeros(matches) >>> 3;
    }

    /** A mask of a word's first bytes. */
    public static long leading(int count) {
        return count >= Long.BYTES ? -1L : (1L << (Math.max(count, 0) << 3)) - 1;
    }

    /** The first byte that is NUL or outside ASCII, or {@code to}. Reads into the padding. */
    static int skipAscii(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = word(bytes, at);
            long others = (word - LOW_BITS | word) & HIGH_BITS;
            if (others != 0) {
                return Math.min(to, at + firstMatch(others));
            }
        }
        return to;
    }

    /** The first byte that has either value, or {@code to}. Reads into the padding. */
    public static int indexOfEither(byte[] bytes, int from, int to, int one, int other) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = word(bytes, at);
            long matches = findEqual(word, repeat(one)) | findEqual(word, repeat(other));
            if (matches != 0) {
                return Math.min(to, at + firstMatch(matches));
            }
        }
        return to;
    }

    public static boolean isLineBreak(byte value) {
        return value == '\n' || value == '\r';
    }

    public static boolean isBlank(byte value) {
        return value == ' ' || value == '\t';
    }

    /** The first byte that is no blank. The zero at the end of a chunk stops it. */
    public static int skipBlanks(byte[] bytes, int from) {
        int at = from;
        while (isBlank(bytes[at])) {
            at++;
        }
        return at;
    }

    /** Where the text ends without the blanks after it. */
    public static int trimEnd(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from && isBlank(bytes[end - 1])) {
            end--;
        }
        return end;
    }

    public static boolean holds(byte[] bytes, int from, int to, byte[] expected) {
        return to - from == expected.length && Arrays.equals(bytes, from, to, expected, 0, expected.length);
    }

    /** The first line break, or {@code to}. */
    public static int lineEnd(byte[] bytes, int from, int to) {
        return indexOfEither(bytes, from, to, '\n', '\r');
    }

    /** Counts LF, CRLF and a lone CR as one each. */
    public static int countLineBreaks(byte[] bytes, int from, int to) {
        int count = 0;
        for (int at = lineEnd(bytes, from, to); at < to; at = lineEnd(bytes, at + 1, to)) {
            if (bytes[at] == '\n' || bytes[at + 1] != '\n') {
                count++;
            }
        }
        return count;
    }
}
