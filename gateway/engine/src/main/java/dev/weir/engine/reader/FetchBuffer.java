package dev.weir.engine.reader;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What passes between a fetcher's thread and the reading task: a short queue of rows for each partition one way, and
 * flush requests and checkpointed positions the other.
 */
public final class FetchBuffer {

    private final Map<String, PartitionQueue> queues = new LinkedHashMap<>();
    private final List<String> found = new ArrayList<>();
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final AtomicReference<Map<String, String>> checkpointed = new AtomicReference<>(Map.of());
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile CompletableFuture<Void> news = new CompletableFuture<>();
    private volatile String trouble = "";
    private volatile @Nullable Throwable failure;
    private volatile boolean ended;
    private volatile FlushRequest flushRequest = FlushRequest.NONE;
    private volatile FlushRequest servedWithoutPartitions = FlushRequest.NONE;

    /** Announces partitions that the fetcher has found, and waits until the enumerator has assigned them. */
    public synchronized List<PartitionQueue> queues(List<String> partitions) throws InterruptedException {
        partitions.stream().filter(name -> !queues.containsKey(name)).forEach(found::add);
        started.complete(null);
        wakeTask();
        while (!queues.keySet().containsAll(partitions)) {
            wait();
        }
        return partitions.stream().map(queues::get).toList();
    }

    /** The latest, which the fetcher answers with {@link Fetched.Served}. Asking costs nothing. */
    public FlushRequest flushRequest() {
        return flushRequest;
    }

    /** The positions of the latest complete checkpoint, by partition; empty if they have been taken before. */
    public Map<String, String> takeCheckpointed() {
        return checkpointed.getAndSet(Map.of());
    }

    /** One sentence on a passing fault that the fetcher is waiting out; empty once it has passed. */
    public synchronized void reportTrouble(String sentence) {
        started.complete(null);
        if (!sentence.equals(trouble)) {
            // Rows may pile up unseen, so no partition counts as idle until the fetcher says so again.
            queues.values().forEach(PartitionQueue::notCaughtUp);
            trouble = sentence;
            wakeTask();
        }
    }

    /** Says that at this request the stream had no partition, and so no rows. */
    public void serveWithoutPartitions(FlushRequest request) {
        if (!request.equals(servedWithoutPartitions)) {
            servedWithoutPartitions = request;
            wakeTask();
        }
    }

    FlushRequest servedWithoutPartitions() {
        return servedWithoutPartitions;
    }

    /** Completes once the fetcher has fixed where it starts, or has failed to. */
    CompletableFuture<Void> started() {
        return started;
    }

    synchronized PartitionQueue open(String partition) {
        PartitionQueue queue = new PartitionQueue(this);
        queues.put(partition, queue);
        started.complete(null);
        notifyAll();
        wakeTask();
        return queue;
    }

    void requestFlush(FlushRequest request) {
        if (!request.equals(flushRequest)) {
            flushRequest = request;
            wakeFetcher();
        }
    }

    void checkpointed(Map<String, String> positions) {
        checkpointed.set(positions);
    }

    /** Lets the fetcher's thread sleep until there is a request, room in a full queue, or a {@link #wakeFetcher wake-up}. */
    public void rest(long millis) throws InterruptedException {
        if (wakeUps.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
            wakeUps.drainPermits();
        }
    }

    public void wakeFetcher() {
        if (wakeUps.availablePermits() == 0) {
            wakeUps.release();
        }
    }

    void end(@Nullable Throwable cause) {
        failure = cause;
        ended = cause == null;
        started.complete(null);
        wakeTask();
    }

    /** Completes when anything changes after this call, which only the task makes. */
    CompletableFuture<Void> watch() {
        if (news.isDone()) {
            news = new CompletableFuture<>();
        }
        return news;
    }

    synchronized List<String> takeFound() {
        List<String> taken = List.copyOf(found);
        found.clear();
        return taken;
    }

    String trouble() {
        return trouble;
    }

    @Nullable
    Throwable failure() {
        return failure;
    }

    boolean hasEnded() {
        return ended;
    }

    void wakeTask() {
        news.complete(null);
    }
}
