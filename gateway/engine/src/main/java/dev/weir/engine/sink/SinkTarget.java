package dev.weir.engine.sink;

import dev.weir.engine.delivery.Target;
import dev.weir.engine.time.Firing;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Where one run of a job writes.
 *
 * @param layout null for an {@code INSERT}
 * @param destination of an {@code INSERT}, unless a stock sink takes the rows
 */
public record SinkTarget(
        JobRun run,
        @Nullable TableLayout layout,
        boolean live,
        boolean setsBadRowsAside,
        Firing firing,
        EventClock clock,

        @Nullable Target destination)
        implements Serializable {
    long jobId() {
        return run.jobId();
    }

    String name() {
        return run.name();
    }
}
