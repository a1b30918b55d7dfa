package dev.weir.engine.reader;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** One partition's short queue from the fetcher to the reader, and what the fetcher knows of the rows yet to enter it. */
public final class PartitionQueue {
    static final long UNCONFIRMED = Long.MIN_VALUE;

    private static final int CAPACITY = 4;

    /**
     * The queue at one moment.
     *
     * @param unread the rows in it, and what is still to be fetched
     * @param caughtUpAt see {@link #caughtUp}; else {@link #UNCONFIRMED}
     */
    record View(@Nullable Fetched next, long unread, long caughtUpAt) {}

    private final FetchBuffer buffer;
    private final ArrayDeque<Fetched> items = new ArrayDeque<>();
    private long queuedRows;
    private long unfetched;
    private long caughtUpAt = UNCONFIRMED;
    private long alarm = Long.MAX_VALUE;

    PartitionQueue(FetchBuffer buffer) {
        this.buffer = buffer;
    }

    /** Waits for room. */
    public void put(Fetched item) throws InterruptedException {
        awaitRoom();
        add(item);
    }

    public synchronized void awaitRoom() throws InterruptedException {
        while (isFull()) {
            wait();
        }
    }

    /** Never waits. A fetcher with several partitions watches {@link #isFull} instead. */
    public synchronized void add(Fetched item) {
        items.add(item);
        queuedRows += rowsIn(item);
        buffer.wakeTask();
    }

    public synchronized boolean isFull() {
        return items.size() >= CAPACITY;
    }

    /** Says that this many rows, or files, are still to be fetched. */
    public synchronized void behindBy(long count) {
        if ((count == 0) != (unfetched == 0)) {
            buffer.wakeTask();
        }
        unfetched = count;
    }

    public synchronized void fetched(long count) {
        behindBy(Math.max(0, unfetched - count));
    }

    /** Says that all which the partition held at this time of the clock has been added. */
    public synchronized void caughtUp(long time) {
        behindBy(0);
        if (time >= alarm || caughtUpAt == UNCONFIRMED) {
            alarm = Long.MAX_VALUE;
            buffer.wakeTask();
        }
        caughtUpAt = time;
    }

    /** Says that the partition may have rows which can't be fetched yet, so that it is not idle. */
    public synchronized void notCaughtUp() {
        if (caughtUpAt != UNCONFIRMED) {
            caughtUpAt = UNCONFIRMED;
            buffer.wakeTask();
        }
    }

    /** Wakes the task once the partition is known to have been silent until then. */
    synchronized void setAlarm(long time) {
        alarm = time;
        if (caughtUpAt >= time) {
            buffer.wakeTask();
        }
    }

    synchronized View view() {
        return new View(items.peek(), queuedRows + unfetched, caughtUpAt);
    }

    synchronized Fetched take() {
        if (isFull()) {
            notifyAll();
            buffer.wakeFetcher();
        }
        Fetched item = items.remove();
        queuedRows -= rowsIn(item);
        return item;
    }

    private static int rowsIn(Fetched item) {
        return item instanceof Fetched.Rows rows ? rows.batch().size() : 0;
    }
}
