package dev.weir.engine.source;

import dev.weir.engine.time.Watermarks;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * One live stream's place among those of its job that are read in this JVM, as they are when they share a slot. It
 * lets a stream that has run ahead wait for the others, as a partition waits for the rest of its stream.
 */
final class Convoy implements AutoCloseable {
    private static final List<Convoy> MEMBERS = new CopyOnWriteArrayList<>();

    private final Object job;
    private final Runnable wake;
    private volatile long slowest = Watermarks.END;

    private Convoy(Object job, Runnable wake) {
        this.job = job;
        this.wake = wake;
    }

    /** @param wake called when another stream of the job has made headway */
    static Convoy join(Object job, Runnable wake) {
        Convoy member = new Convoy(job, wake);
        MEMBERS.add(member);
        return member;
    }

    /**
     * @param own the least watermark among this stream's partitions that have unread rows, or END
     * @return the same for the whole job
     */
    long exchange(long own) {
        boolean headway = own > slowest;
        slowest = own;
        long least = own;
        for (Convoy other : MEMBERS) {
            if (other != this && other.job.equals(job)) {
                least = Math.min(least, other.slowest);
                if (headway) {
                    other.wake.run();
                }
            }
        }
        return least;
    }

    @Override
    public void close() {
        exchange(Watermarks.END);
        MEMBERS.remove(this);
    }
}
