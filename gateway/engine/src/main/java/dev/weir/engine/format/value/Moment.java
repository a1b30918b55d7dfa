package dev.weir.engine.format.value;

/** A date and time as it was written. Reused from value to value. */
final class Moment {
    static final int NO_OFFSET = Integer.MIN_VALUE;
    static final int SECONDS_PER_DAY = 86_400;

    /** The wall clock, read as UTC. */
    long seconds;

    int nanos;

    /** Seconds ahead of UTC. */
    int offset;

    void set(long newSeconds, int newNanos, int newOffset) {
        seconds = newSeconds;
        nanos = newNanos;
        offset = newOffset;
    }
}
