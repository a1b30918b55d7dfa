package dev.weir.engine.format;

/** How the fields of one file or topic are arranged. Safe to share between threads. */
interface Layout {
    /** @param slots for each declared column, its place among a row's cells, or -1 if it is not wanted */
    RowScanner newScanner(int[] slots);

    Syntax newSyntax();

    /** Whether only a line end tells that a row is whole. */
    default boolean needsLineEnds() {
        return true;
    }

    /** Whether a message is text, which may start with a byte-order mark. */
    default boolean isText() {
        return true;
    }
}
