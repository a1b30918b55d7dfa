package dev.weir.server.job.storage;

import dev.weir.planner.JobRequest.Purpose;

/** What a job is for. */
public enum JobKind {
    TABLE("table", Purpose.TABLE),
    INSERT("insert", Purpose.CHANGELOG),
    QUERY("query", Purpose.QUERY),
    /** Computes a table's rows again, to be compared with the table and then thrown away. */
    RECOMPUTATION("query", Purpose.TABLE);

    /** Its name in {@code weir.jobs}. */
    final String stored;

    private final Purpose purpose;

    JobKind(String stored, Purpose purpose) {
        this.stored = stored;
        this.purpose = purpose;
    }

    public Purpose purpose() {
        return purpose;
    }

    /** Whether it has a name of its own in {@code weir.status}. */
    public boolean isDurable() {
        return this == TABLE || this == INSERT;
    }
}
