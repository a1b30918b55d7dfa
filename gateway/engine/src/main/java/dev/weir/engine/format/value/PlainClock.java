package dev.weir.engine.format.value;

/** Reads a time of day written as 8:01, 08:01 or 08:01:00 straight from bytes. */
final class PlainClock {
    private PlainClock() {}

    /** The second of the day, or -1 for any other text. */
    static int read(byte[] bytes, int from, int to) {
        int colon = bytes[from + 1] == ':' ? from + 1 : from + 2;
        boolean hasSeconds = to - colon == ":01:00".length() && bytes[colon + 3] == ':';
        if ((!hasSeconds && to - colon != ":01".length()) || bytes[colon] != ':') {
            return -1;
        }
        int hour = colon == from + 1 ? Character.digit(bytes[from], 10) : twoDigits(bytes, from);
        int minute = twoDigits(bytes, colon + 1);
        int second = hasSeconds ? twoDigits(bytes, colon + 4) : 0;
        return (hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59
                ? -1
                : hour * 3600 + minute * 60 + second;
    }

    /** -1 unless both are digits. */
    static int twoDigits(byte[] bytes, int at) {
        int tens = bytes[at] - '0';
        int ones = bytes[at + 1] - '0';
        return (char) tens <= 9 && (char) ones <= 9 ? tens * 10 + ones : -1;
    }
}
