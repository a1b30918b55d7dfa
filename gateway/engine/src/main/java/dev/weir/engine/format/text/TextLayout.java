package dev.weir.engine.format.text;

import dev.weir.engine.format.value.Spellings;
import java.util.List;

/** How the fields of one file or topic are arranged. Safe to share between threads. */
public interface TextLayout {
    /** @param slots for each declared column, its place among a row's cells, or -1 if it is not wanted */
    RowScanner newScanner(int[] slots);

    Syntax newSyntax();

    Spellings spellings();

    /**
     * What a file's start says about the rest, which may give it a layout of its own.
     *
     * @param head the file's first chunk, past any byte-order mark
     */
    default Preamble readPreamble(String file, Chunk head) {
        return new Preamble(this, head.from(), 0, List.of(), null);
    }

    /** Whether only a line end tells that a row is whole. */
    default boolean needsLineEnds() {
        return true;
    }

    /** Whether a message is text, which may start with a byte-order mark. */
    default boolean isText() {
        return true;
    }
}
