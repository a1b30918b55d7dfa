package dev.weir.engine.source;

/** Where a stream's rows come from. */
public enum StreamKind {
    /** Files read once, for the complete answer. */
    FILES,
    /** Files read once in order, as if live. */
    REPLAYED_FILES,
    FOLLOWED_FOLDER,
    KAFKA,
    STORED,
    /** An ordinary PostgreSQL table, read once. */
    TABLE;

    public boolean isLive() {
        return this == FOLLOWED_FOLDER || this == KAFKA || this == STORED;
    }
}
