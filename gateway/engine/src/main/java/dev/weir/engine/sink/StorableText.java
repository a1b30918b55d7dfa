package dev.weir.engine.sink;

/** Makes the record of a bad row storable, whatever was wrong with it. NUL becomes the symbol that pictures it. */
final class StorableText {
    private static final char NUL_SYMBOL = '␀';
    private static final String ESCAPED_NUL = "\\u0000";

    private StorableText() {}

    static String text(String text) {
        return text.replace('\0', NUL_SYMBOL);
    }

    static String json(String json) {
        if (!json.contains(ESCAPED_NUL)) {
            return json;
        }
        // Escaped backslashes are spelled another way first, so that what follows one is not taken for an escape.
        String unambiguous = json.replace("\\\\", "\\u005c");
        return unambiguous.contains(ESCAPED_NUL) ? unambiguous.replace(ESCAPED_NUL, String.valueOf(NUL_SYMBOL)) : json;
    }
}
