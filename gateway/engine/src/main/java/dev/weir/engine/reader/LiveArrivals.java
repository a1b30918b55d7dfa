package dev.weir.engine.reader;

import dev.weir.engine.worker.Worker;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Knows a moment before which every live row that a job has begun to process on this worker was written, so that a
 * cache can tell when it may be older than a row. Moments are those of {@link System#nanoTime}.
 */
public final class LiveArrivals {
    private final AtomicLong latest = new AtomicLong(System.nanoTime());

    private LiveArrivals() {}

    public static LiveArrivals of(Worker worker) {
        return worker.shareInJob("live arrivals", LiveArrivals::new);
    }

    public boolean anySince(long moment) {
        return latest.get() - moment >= 0;
    }

    void note(long writtenBy) {
        latest.accumulateAndGet(writtenBy, (before, given) -> given - before > 0 ? given : before);
    }
}
