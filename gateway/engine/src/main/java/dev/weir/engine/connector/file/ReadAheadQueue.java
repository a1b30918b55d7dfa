package dev.weir.engine.connector.file;

import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A queue between two threads, bounded by the memory that it holds. */
final class ReadAheadQueue<T> {
    private static final long MAX_BYTES = 8 << 20;
    private static final int MIN_ITEM_BYTES = 4096;

    private record Item<T>(T value, long bytes) {}

    private final Queue<Item<T>> items = new ArrayDeque<>();
    private long bytes;
    private boolean ended;

    /** When full, waits until half is gone, so that the threads do not wake each other for every item. */
    synchronized void put(T value, long size) throws InterruptedException {
        boolean full = bytes >= MAX_BYTES;
        while (full && bytes > MAX_BYTES / 2) {
            wait();
        }
        Item<T> item = new Item<>(value, Math.max(size, MIN_ITEM_BYTES));
        items.add(item);
        bytes += item.bytes();
        notifyAll();
    }

    synchronized void end() {
        ended = true;
        notifyAll();
    }

    /** Null once none will come. */
    synchronized @Nullable T take() throws InterruptedException {
        while (items.isEmpty() && !ended) {
            wait();
        }
        Item<T> item = items.poll();
        if (item == null) {
            return null;
        }
        bytes -= item.bytes();
        if (bytes <= MAX_BYTES / 2) {
            notifyAll();
        }
        return item.value();
    }
}
