package dev.weir.engine.format.text;

import dev.weir.engine.format.Bytes;

/**
 * A stretch of input in UTF-8, cut anywhere. It is never written to again, since rows' strings point into it.
 *
 * @param bytes has a zero at {@code to}, which stops every scan, and is at least {@link #PADDING} longer than that
 * @param last whether the input ends here
 */
public record Chunk(byte[] bytes, int from, int to, boolean last) {
    public static final int PADDING = 24;

    public static Chunk copyOf(byte[] bytes, int from, int to, boolean last) {
        byte[] padded = new byte[to - from + PADDING];
        System.arraycopy(bytes, from, padded, 0, to - from);
        return new Chunk(padded, 0, to - from, last);
    }

    public int length() {
        return to - from;
    }

    /** A copy without a last line that has no line end. */
    Chunk wholeLines() {
        int end = to;
        while (end > from && !Bytes.isLineBreak(bytes[end - 1])) {
            end--;
        }
        return copyOf(bytes, from, end, last);
    }

    public Chunk startingAt(int offset) {
        return new Chunk(bytes, offset, to, last);
    }
}
