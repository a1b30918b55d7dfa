package dev.weir.engine.format;

/** UTF-8 as RFC 3629 and PostgreSQL define it: no overlong forms, and no surrogates. */
public final class Utf8 {
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

    private Utf8() {}

    /** The length of the valid character that starts with a byte outside ASCII, or 0. Reads into the padding. */
    public static int sequenceLength(byte[] bytes, int at) {
        int lead = bytes[at] & 0xff;
        int second = bytes[at + 1] & 0xff;
        if (lead < 0xc2 || lead > 0xf4 || !continues(bytes[at + 1])) {
            return 0;
        }
        if (lead < 0xe0) {
            return 2;
        }
        if (!continues(bytes[at + 2])) {
            return 0;
        }
        if (lead < 0xf0) {
            return (lead == 0xe0 && second < 0xa0) || (lead == 0xed && second > 0x9f) ? 0 : 3;
        }
        return !continues(bytes[at + 3]) || (lead == 0xf0 && second < 0x90) || (lead == 0xf4 && second > 0x8f) ? 0 : 4;
    }

    /** The first byte that PostgreSQL's text would refuse, or {@code to}. */
    public static int firstUnstorable(byte[] bytes, int from, int to) {
        int at = Bytes.skipAscii(bytes, from, to);
        while (at < to) {
            int length = sequenceLength(bytes, at);
            if (length == 0 || at + length > to) {
                break;
            }
            at = Bytes.skipAscii(bytes, at + length, to);
        }
        return at;
    }

    /** Writes a character, and gives the offset after it. */
    public static int encode(int character, byte[] bytes, int at) {
        int continuations = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
        bytes[at] = (byte) (continuations == 0 ? character : 0xff80 >> continuations | character >> 6 * continuations);
        for (int i = 1; i <= continuations; i++) {
            bytes[at + i] = (byte) (0x80 | character >> 6 * (continuations - i) & 0x3f);
        }
        return at + continuations + 1;
    }

    public static int skipByteOrderMark(byte[] bytes, int at) {
        int end = at + BYTE_ORDER_MARK.length;
        return Bytes.holds(bytes, at, end, BYTE_ORDER_MARK) ? end : at;
    }

    private static boolean continues(byte value) {
        return (value & 0xc0) == 0x80;
    }
}
