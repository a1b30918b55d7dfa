package dev.weir.engine.source;

import java.util.concurrent.atomic.AtomicLong;

/** Counts the batches of live rows that this JVM has begun to process, so that a cache can tell when it may be stale. */
public final class LiveArrivals {
    private static final AtomicLong COUNT = new AtomicLong();

    private LiveArrivals() {}

    public static long count() {
        return COUNT.get();
    }

    static void note() {
        COUNT.incrementAndGet();
    }
}
