package dev.weir.engine.reader;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Knows a moment before which every live row that this JVM has begun to process was written, so that a cache can tell
 * when it may be older than a row. Moments are those of {@link System#nanoTime}.
 */
public final class LiveArrivals {
    private static final AtomicLong LATEST = new AtomicLong(System.nanoTime());

    private LiveArrivals() {}

    public static boolean anySince(long moment) {
        return LATEST.get() - moment >= 0;
    }

    static void note(long writtenBy) {
        LATEST.accumulateAndGet(writtenBy, (latest, given) -> given - latest > 0 ? given : latest);
    }
}
