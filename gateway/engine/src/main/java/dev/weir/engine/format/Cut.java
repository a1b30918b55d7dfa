package dev.weir.engine.format;

/**
 * A place between the rows of a file, from which decoding can go on.
 *
 * @param offset in bytes of the content, once it is decompressed and any text is in UTF-8
 * @param state what the decoder was within, such as a JSON array
 */
public record Cut(long offset, long line, int state) {
    public static final Cut START = new Cut(0, 1, 0);

    /** The problem of the first row after a cut, if the line before it had no line end and has grown since. */
    public static final String REST_OF_A_LINE = "This is the rest of a line whose start was counted as a row, since its"
            + " file seemed finished. REFRESH or a rebuild counts the whole line instead.";

    public boolean betweenRows() {
        return state == START.state;
    }
}
