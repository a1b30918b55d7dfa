package dev.weir.engine.operator.window;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The heap that all window operators of a JVM may hold between them. When it is overdrawn, those that hold more than
 * an equal share give way: first they stop growing, and past half as much again they move windows off the heap.
 */
final class MemoryBudget {
    static final MemoryBudget SHARED = new MemoryBudget(Runtime.getRuntime().maxMemory() / 5);

    private final long limit;
    private final AtomicLong used = new AtomicLong();
    private final AtomicInteger accounts = new AtomicInteger();

    MemoryBudget(long limit) {
        this.limit = limit;
    }

    long limit() {
        return limit;
    }

    Account open() {
        accounts.incrementAndGet();
        return new Account();
    }

    /** One operator's part. */
    final class Account {
        private long held;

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
            return used.get() + more > bound && held + more > bound / accounts.get();
        }

        void close() {
            report(0);
            accounts.decrementAndGet();
        }
    }
}
