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
    TABLE,
    /** A table in another database, read once. */
    JDBC,
    /** A fixed number of made-up rows. */
    GENERATED,
    /** Rows that are made up as time passes. */
    GENERATOR;

    public boolean isLive() {
        return this == FOLLOWED_FOLDER || this == KAFKA || this == STORED || this == GENERATOR;
    }

    /** Whether it is read in one transaction, which a restart can't go on with. */
    public boolean isSnapshot() {
        return this == TABLE || this == JDBC;
    }
}
