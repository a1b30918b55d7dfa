package dev.weir.engine.sink;

import dev.weir.engine.delivery.Target;
import dev.weir.engine.postgres.PostgresAddress;
import dev.weir.engine.time.Firing;
import java.io.Serializable;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * Where one run of a job writes.
 *
 * @param run only the job's latest run may commit
 * @param name as users know the job
 * @param layout null for an {@code INSERT}
 * @param zone the job's time zone
 * @param destination of an {@code INSERT}, unless a stock sink takes the rows
 */
public record SinkTarget(
        PostgresAddress postgres,
        long jobId,
        long run,
        String name,
        @Nullable TableLayout layout,
        boolean live,
        boolean setsBadRowsAside,
        Firing firing,
        EventClock clock,
        ZoneId zone,
        @Nullable Target destination)
        implements Serializable {}
