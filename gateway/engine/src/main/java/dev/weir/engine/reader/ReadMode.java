package dev.weir.engine.reader;

/** How a stream's rows come, which decides what a query over it means. */
public enum ReadMode {
    /** Once, for the complete answer. No row is late. */
    COMPLETE,
    /** Once and in order, with watermarks, as if live. */
    REPLAY,
    /** As they are written, without end. */
    LIVE,
    /** Once, from an ordinary table, in one transaction that a restart can't go on with. */
    SNAPSHOT
}
