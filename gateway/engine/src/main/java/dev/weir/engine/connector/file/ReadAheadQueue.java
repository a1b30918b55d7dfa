package dev.weir.engine.connector.file;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A queue between two threads, bounded by the memory that it holds. Only the giving side ever waits. */
final class ReadAheadQueue<T> {
    private static final long MAX_BYTES = 8 << 20;
    private static final int MIN_ITEM_BYTES = 4096;

    private record Item<T>(T value, long bytes) {}

    private final Queue<Item<T>> items = new ArrayDeque<>();
    private long bytes;
    private boolean ended;
    private CompletableFuture<Void> available = new CompletableFuture<>();

    /** When full, waits until half is gone, so that the threads do not wake each other for every item. */
    void put(T value, long size) throws InterruptedException {
        CompletableFuture<Void> waiting;
        synchronized (this) {
            if (bytes >= MAX_BYTES) {
                while (bytes > MAX_BYTES / 2) {
                    wait();
                }
            }
            Item<T> item = new Item<>(value, Math.max(size, MIN_ITEM_BYTES));
            items.add(item);
            bytes += item.bytes();
            waiting = available;
        }
        waiting.complete(null);
    }

    void end() {
        CompletableFuture<Void> waiting;
        synchronized (this) {
            ended = true;
            waiting = available;
        }
        waiting.complete(null);
    }

    synchronized @Nullable T poll() {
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

    /** Completes when there is an item, or none will come. */
    synchronized CompletableFuture<Void> available() {
        if (items.isEmpty() && !ended && available.isDone()) {
            available = new CompletableFuture<>();
        }
        return available;
    }

    synchronized boolean isDrained() {
        return ended && items.isEmpty();
    }
}
