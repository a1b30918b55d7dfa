package dev.weir.engine.format.value;

final class BooleanParser extends PackingParser {
    /** In pairs of false and true. */
    private static final String[] WORDS = {"false", "true", "0", "1", "f", "t", "no", "yes", "n", "y"};

    @Override
    public long pack(byte[] bytes, int from, int to, boolean literal) {
        for (int i = 0; i < WORDS.length; i++) {
            if (spells(WORDS[i], bytes, from, to)) {
                return i % 2;
            }
        }
        throw new BadValue("is neither true nor false.");
    }

    private static boolean spells(String word, byte[] bytes, int from, int to) {
        boolean same = word.length() == to - from;
        for (int i = 0; same && i < word.length(); i++) {
            same = Character.toLowerCase((char) bytes[from + i]) == word.charAt(i);
        }
        return same;
    }

    @Override
    public Object parse(byte[] bytes, int from, int to, boolean literal) {
        return pack(bytes, from, to, literal) != 0;
    }
}
