package dev.weir.engine.format;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Shows any input as text that PostgreSQL can store. */
public final class StorableText {
    private static final int EXCERPT_BYTES = 80;

    private StorableText() {}

    /** A NUL, or a byte that is not UTF-8, is written as {@code \xNN}, so that the input can still be recovered. */
    public static String of(byte[] bytes, int from, int to) {
        StringBuilder text = new StringBuilder();
        int at = from;
        while (true) {
            int end = Utf8.firstUnstorable(bytes, at, to);
            text.append(new String(bytes, at, end - at, StandardCharsets.UTF_8));
            if (end == to) {
                return text.toString();
            }
            text.append("\\x").append(HexFormat.of().toHexDigits(bytes[end]));
            at = end + 1;
        }
    }

    /** Encoding turns half of a surrogate pair into a question mark. */
    public static String of(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == 0 || Character.isSurrogate(text.charAt(i))) {
                return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).replace("\0", "\\x00");
            }
        }
        return text;
    }

    public static String shortened(byte[] bytes, int from, int to, int maxBytes) {
        if (to - from <= maxBytes) {
            return of(bytes, from, to);
        }
        int end = from + maxBytes;
        for (int back = 0; back < 3 && (bytes[end] & 0xc0) == 0x80; back++) {
            end--;
        }
        return of(bytes, from, end) + "…";
    }

    /** A value in quotes, short and on one line, for a message. */
    public static String quoted(byte[] bytes, int from, int to) {
        return '"'
                + shortened(bytes, from, to, EXCERPT_BYTES).replace("\n", "\\n").replace("\r", "\\r")
                + '"';
    }
}
