package dev.weir.engine.operator.window;

/** One key's run of rows with no gap between them. */
final class Session {
    static final int BYTES = 150;

    final Timeline timeline;
    long start;
    long end;

    /** Its place among the accumulators. */
    int group;

    long unwrittenRows;

    /** Whether a result with this start has been written. */
    boolean shown;

    /** Whether it has been merged away or is final. Lists and queues drop it when they next come upon it. */
    boolean gone;

    // Its end when it joined each queue, or NOT_QUEUED. A session that grows is moved only when it reaches the front.
    static final long NOT_QUEUED = Long.MIN_VALUE;
    long queuedToWrite = NOT_QUEUED;
    long queuedToRetire = NOT_QUEUED;

    boolean awaitsFlush;
    boolean awaitsClock;

    Session(Timeline timeline, long start, long end, int group) {
        this.timeline = timeline;
        this.start = start;
        this.end = end;
        this.group = group;
    }
}
