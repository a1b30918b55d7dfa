package dev.weir.engine.format;

/** CSV, JSON or raw, with its options. */
interface Format {
    Layout messageLayout();

    /** @param head the start of the file, past any byte-order mark */
    Preamble readPreamble(String file, Chunk head);
}
