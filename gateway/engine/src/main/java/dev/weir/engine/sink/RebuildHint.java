package dev.weir.engine.sink;

/** The way out for a job whose state is gone. */
public final class RebuildHint {
    private RebuildHint() {}

    public static String of(String name, boolean materialized) {
        return materialized
                ? "Rebuild it from its source with ALTER MATERIALIZED TABLE " + name + " AS SELECT …."
                : "Stop the job and run its INSERT again.";
    }
}
