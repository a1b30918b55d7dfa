package dev.weir.engine.format;

/** The sizes past which input is refused. */
public final class Limits {
    public static final int ROW_BYTES = 16 << 20;
    public static final int JSON_DEPTH = 1000;
    public static final int COLUMNS = 16_384;

    /** Elements, entries and fields within the nested columns of a row, each of which takes far more memory than its text. */
    public static final int NESTED_VALUES = 1_000_000;

    public static final String ROW_TOO_LONG = "The row is longer than the limit of " + (ROW_BYTES >> 20) + " MiB.";

    private Limits() {}
}
