package dev.weir.engine.sink;

import dev.weir.engine.postgres.PostgresAddress;
import java.io.Serializable;

/**
 * One start of a job on Flink.
 *
 * @param number counts the job's starts; see {@link Fence}
 * @param name as users know the job
 */
public record JobRun(PostgresAddress postgres, long jobId, long number, String name) implements Serializable {}
