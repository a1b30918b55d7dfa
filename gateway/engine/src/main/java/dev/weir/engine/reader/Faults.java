package dev.weir.engine.reader;

/** Wording that the fetchers share. */
public final class Faults {
    public static final String REBUILD =
            "ALTER MATERIALIZED TABLE … AS SELECT … rebuilds the table from the rows that the source has now.";

    private Faults() {}
}
