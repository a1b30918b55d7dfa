package dev.weir.engine.reader;

import java.util.ArrayDeque;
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
    static final long UNCONFIRMED = Long.MIN_VALUE;

    private static final int ITEMS_PER_QUEUE = 4;

    /** One partition's queue, and what the fetcher knows of the rows that have yet to enter it. */
    public final class PartitionQueue {
        private final String name;
        private final ArrayDeque<Fetched> items = new ArrayDeque<>();
        private long queuedRows;
        private long unfetched;
        private long caughtUpAt = UNCONFIRMED;
        private long alarm = Long.MAX_VALUE;

        private PartitionQueue(String name) {
            this.name = name;
        }

        /** Waits for room. */
        public void put(Fetched item) throws InterruptedException {
            awaitRoom();
            add(item);
        }

        public void awaitRoom() throws InterruptedException {
            synchronized (FetchBuffer.this) {
                while (isFull()) {
                    FetchBuffer.this.wait();
                }
            }
        }

        /** Never waits. A fetcher with several partitions watches {@link #isFull} instead. */
        public void add(Fetched item) {
            synchronized (FetchBuffer.this) {
                items.add(item);
                queuedRows += rowsIn(item);
                wakeTask();
            }
        }

        public boolean isFull() {
            synchronized (FetchBuffer.this) {
                return items.size() >= ITEMS_PER_QUEUE;
            }
        }

        /** Says that this many rows, or files, are still to be fetched. */
        public void behindBy(long count) {
            synchronized (FetchBuffer.this) {
                if ((count == 0) != (unfetched == 0)) {
                    wakeTask();
                }
                unfetched = count;
            }
        }

        public void fetched(long count) {
            synchronized (FetchBuffer.this) {
                behindBy(Math.max(0, unfetched - count));
            }
        }

        /** Says that all which the partition held at this time of the clock has been delivered. */
        public void caughtUp(long time) {
            synchronized (FetchBuffer.this) {
                behindBy(0);
                if (time >= alarm || caughtUpAt == UNCONFIRMED) {
                    alarm = Long.MAX_VALUE;
                    wakeTask();
                }
                caughtUpAt = time;
            }
        }

        /** Says that the partition has rows which can't be fetched yet, so that it is not idle. */
        public void notCaughtUp() {
            synchronized (FetchBuffer.this) {
                if (caughtUpAt != UNCONFIRMED) {
                    caughtUpAt = UNCONFIRMED;
                    wakeTask();
                }
            }
        }

        String name() {
            return name;
        }

        /** Wakes the task once the partition is known to have been silent until then. */
        void setAlarm(long time) {
            synchronized (FetchBuffer.this) {
                alarm = time;
                if (caughtUpAt >= time) {
                    wakeTask();
                }
            }
        }

        View view() {
            synchronized (FetchBuffer.this) {
                return new View(items.peek(), queuedRows + unfetched, caughtUpAt);
            }
        }

        Fetched take() {
            synchronized (FetchBuffer.this) {
                if (isFull()) {
                    FetchBuffer.this.notifyAll();
                    wakeFetcher();
                }
                Fetched item = items.remove();
                queuedRows -= rowsIn(item);
                return item;
            }
        }
    }

    /** A queue at one moment. */
    record View(@Nullable Fetched next, long unread, long caughtUpAt) {}

    private final Map<String, PartitionQueue> queues = new LinkedHashMap<>();
    private final List<String> found = new ArrayList<>();
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final AtomicReference<Map<String, String>> checkpointed = new AtomicReference<>(Map.of());
    private final Semaphore nudges = new Semaphore(0);
    private CompletableFuture<Void> news = new CompletableFuture<>();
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
            queues.values().forEach(queue -> queue.caughtUpAt = UNCONFIRMED);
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
        PartitionQueue queue = new PartitionQueue(partition);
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

    /** Lets the fetcher's thread sleep until there is a request, room in a full queue, or a {@link #wakeFetcher nudge}. */
    public void rest(long millis) throws InterruptedException {
        if (nudges.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
            nudges.drainPermits();
        }
    }

    public void wakeFetcher() {
        if (nudges.availablePermits() == 0) {
            nudges.release();
        }
    }

    void end(@Nullable Throwable cause) {
        failure = cause;
        ended = cause == null;
        started.complete(null);
        wakeTask();
    }

    /** Completes when anything changes after this call. */
    synchronized CompletableFuture<Void> watch() {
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

    synchronized void wakeTask() {
        news.complete(null);
    }

    private static int rowsIn(Fetched item) {
        return item instanceof Fetched.Rows rows ? rows.batch().size() : 0;
    }
}
