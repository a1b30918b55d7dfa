package dev.weir.engine;

import dev.weir.engine.postgres.PostgresAddress;
import java.io.Serializable;
import java.time.ZoneId;

/**
 * What every part of one job needs to know.
 *
 * @param jobId the job's row in the catalog, or {@link #NO_JOB} for a query
 * @param owner the oid of the role whose privileges apply to what it reads, since its name may change
 */
public record JobContext(long jobId, long owner, PostgresAddress postgres, ZoneId zone) implements Serializable {
    public static final long NO_JOB = 0;
}
