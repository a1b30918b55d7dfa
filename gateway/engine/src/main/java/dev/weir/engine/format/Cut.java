package dev.weir.engine.format;

/**
 * A place between the rows of a file, from which decoding can go on.
 *
 * @param offset in bytes of the content, once it is decompressed and any text is in UTF-8
 * @param state what the decoder was within, such as a JSON array
 */
public record Cut(long offset, long line, int state) {
    public static final Cut START = new Cut(0, 1, 0);
}
