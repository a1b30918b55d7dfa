package dev.weir.engine.state;

import dev.weir.engine.worker.Worker;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One operator's part in the heap that all {@link Shards} of a TaskManager may hold between them, whichever jobs and
 * class loaders they belong to. When that is overdrawn, those that hold more than an equal share give way: first they
 * stop growing, and past half as much again they move state off the heap.
 *
 * <p>Flink's managed memory is no use here. It is off the heap, and is divided among the slots beforehand, whereas a
 * busy job should have what idle ones leave.
 */
public final class MemoryBudget implements AutoCloseable {
    static final long FIFTH_OF_HEAP = Runtime.getRuntime().maxMemory() / 5;

    private final Worker worker;
    private final long limit;
    private final AtomicLong used;
    private final AtomicLong operators;
    private long held;
    private boolean closed;

    /** @param worker is closed with this */
    public MemoryBudget(Worker worker, long limit) {
        this.worker = worker;
        this.limit = limit;
        used = worker.share("heap held by shards", AtomicLong::new);
        operators = worker.share("operators with shards", AtomicLong::new);
        operators.incrementAndGet();
    }

    long limit() {
        return limit;
    }

    /** Tells what the operator holds now. */
    void report(long bytes) {
        used.addAndGet(bytes - held);
        held = bytes;
    }

    boolean mustNotGrow() {
        return exceeds(0, limit);
    }

    boolean mustShrink() {
        return exceeds(0, limit + limit / 2);
    }

    boolean hasRoomFor(long bytes) {
        return !exceeds(bytes, limit - limit / 4);
    }

    private boolean exceeds(long more, long bound) {
        return used.get() + more > bound && held + more > bound / operators.get();
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            report(0);
            operators.decrementAndGet();
            worker.close();
        }
    }
}
