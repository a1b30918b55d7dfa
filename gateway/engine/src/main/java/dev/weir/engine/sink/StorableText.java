package dev.weir.engine.sink;

/** Makes the record of a bad row storable, whatever was wrong with it. */
final class StorableText {
    private StorableText() {}

    static String of(String text) {
        return text.replace("\0", "\\x00");
    }
}
