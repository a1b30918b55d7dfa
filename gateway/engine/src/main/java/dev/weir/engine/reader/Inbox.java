package dev.weir.engine.reader;

import dev.weir.engine.signal.JobSignals.Signal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The meeting place of a feed's thread and the reading task: a short queue for each partition. */
public final class Inbox {
    static final long UNCONFIRMED = Long.MIN_VALUE;

    private static final int DELIVERIES_PER_LANE = 4;

    /** One partition's queue, and what the feed knows of the rows that have yet to enter it. */
    public final class Lane {
        private final String name;
        private final ArrayDeque<Delivery> queue = new ArrayDeque<>();
        private long queuedRows;
        private long unfetched;
        private long caughtUpAt = UNCONFIRMED;
        private long alarm = Long.MAX_VALUE;

        private Lane(String name) {
            this.name = name;
        }

        /** Waits for room. */
        public void put(Delivery delivery) throws InterruptedException {
            awaitRoom();
            add(delivery);
        }

        public void awaitRoom() throws InterruptedException {
            synchronized (Inbox.this) {
                while (isFull()) {
                    Inbox.this.wait();
                }
            }
        }

        /** Never waits. A feed with several partitions watches {@link #isFull} instead. */
        public void add(Delivery delivery) {
            synchronized (Inbox.this) {
                queue.add(delivery);
                queuedRows += rowsIn(delivery);
                wakeTask();
            }
        }

        public boolean isFull() {
            synchronized (Inbox.this) {
                return queue.size() >= DELIVERIES_PER_LANE;
            }
        }

        /** Says that this many rows, or files, are still to be fetched. */
        public void behindBy(long count) {
            synchronized (Inbox.this) {
                if ((count == 0) != (unfetched == 0)) {
                    wakeTask();
                }
                unfetched = count;
            }
        }

        public void fetched(long count) {
            synchronized (Inbox.this) {
                behindBy(Math.max(0, unfetched - count));
            }
        }

        /** Says that all which the partition held at this time of the clock has been delivered. */
        public void caughtUp(long time) {
            synchronized (Inbox.this) {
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
            synchronized (Inbox.this) {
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
            synchronized (Inbox.this) {
                alarm = time;
                if (caughtUpAt >= time) {
                    wakeTask();
                }
            }
        }

        View view() {
            synchronized (Inbox.this) {
                return new View(queue.peek(), queuedRows + unfetched, caughtUpAt);
            }
        }

        Delivery take() {
            synchronized (Inbox.this) {
                if (isFull()) {
                    Inbox.this.notifyAll();
                    nudgeFeed();
                }
                Delivery delivery = queue.remove();
                queuedRows -= rowsIn(delivery);
                return delivery;
            }
        }
    }

    /** A lane at one moment. */
    record View(@Nullable Delivery next, long unread, long caughtUpAt) {}

    private final Map<String, Lane> lanes = new LinkedHashMap<>();
    private final List<Lane> newLanes = new ArrayList<>();
    private final Semaphore nudges = new Semaphore(0);
    private CompletableFuture<Void> news = new CompletableFuture<>();
    private volatile String trouble = "";
    private volatile @Nullable Throwable failure;
    private volatile boolean ended;
    private volatile Signal servedWithoutPartitions = Signal.NONE;

    public Lane lane(String partition) {
        return lanes(List.of(partition)).get(0);
    }

    /** Opens lanes in one step, so that the task never takes some of a stream's partitions for all of them. */
    public synchronized List<Lane> lanes(List<String> partitions) {
        for (String partition : partitions) {
            if (!lanes.containsKey(partition)) {
                Lane lane = new Lane(partition);
                lanes.put(partition, lane);
                newLanes.add(lane);
                wakeTask();
            }
        }
        return partitions.stream().map(lanes::get).toList();
    }

    /** One sentence on a passing fault that the feed is waiting out; empty once it has passed. */
    public synchronized void reportTrouble(String sentence) {
        if (!sentence.equals(trouble)) {
            // Rows may pile up unseen, so no partition counts as idle until the feed says so again.
            lanes.values().forEach(lane -> lane.caughtUpAt = UNCONFIRMED);
            trouble = sentence;
            wakeTask();
        }
    }

    /** Says that at this request the stream had no partition, and so no rows. */
    public void serveWithoutPartitions(Signal signal) {
        if (!signal.equals(servedWithoutPartitions)) {
            servedWithoutPartitions = signal;
            wakeTask();
        }
    }

    Signal servedWithoutPartitions() {
        return servedWithoutPartitions;
    }

    /** Waits for the feed to fix where it starts, so that a row that is written once the job runs is not missed. */
    void awaitStart(long millis) throws InterruptedException, ExecutionException {
        CompletableFuture<Void> change;
        synchronized (this) {
            if (!lanes.isEmpty() || !trouble.isEmpty() || ended || failure != null) {
                return;
            }
            change = watch();
        }
        change.copy().completeOnTimeout(null, millis, TimeUnit.MILLISECONDS).get();
    }

    /** Lets the feed's thread sleep until there is a request, room in a full lane, or a {@link #nudgeFeed nudge}. */
    public void rest(long millis) throws InterruptedException {
        if (nudges.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
            nudges.drainPermits();
        }
    }

    public void nudgeFeed() {
        if (nudges.availablePermits() == 0) {
            nudges.release();
        }
    }

    void end(@Nullable Throwable cause) {
        failure = cause;
        ended = cause == null;
        wakeTask();
    }

    /** Completes when anything changes after this call. */
    synchronized CompletableFuture<Void> watch() {
        if (news.isDone()) {
            news = new CompletableFuture<>();
        }
        return news;
    }

    synchronized List<Lane> takeNewLanes() {
        List<Lane> taken = List.copyOf(newLanes);
        newLanes.clear();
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

    private static int rowsIn(Delivery delivery) {
        return delivery instanceof Delivery.Rows rows ? rows.batch().size() : 0;
    }
}
