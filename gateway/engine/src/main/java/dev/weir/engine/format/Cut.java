package dev.weir.engine.format;

/**
 * A place between the rows of a file, from which decoding can go on.
 *
 * @param offset in bytes of the text, once it is decompressed and in UTF-8
 * @param state what the scanner was within, such as a JSON array
 */
public record Cut(long offset, long line, int state) {
    public static final Cut START = new Cut(0, 1, RowScanner.BETWEEN_ROWS);
}
