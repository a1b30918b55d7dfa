package dev.weir.engine.connector.kafka;

import dev.weir.engine.reader.Fetched;
import dev.weir.engine.reader.FlushRequest;
import dev.weir.engine.reader.PartitionQueue;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The fetcher's side of one partition: how far it has been fetched, and how far it is known to reach. */
final class PartitionCursor {
    /** The partition ended at this offset when this request was the latest. */
    private record PendingFlush(FlushRequest request, long end) {}

    /** Transactions that commit sooner than this are not worth a word. */
    private static final long LONG_TRANSACTION_MILLIS = 5000;

    private final PartitionQueue queue;
    private final Queue<PendingFlush> pendingFlushes = new ArrayDeque<>();
    private KafkaPosition position;
    private FlushRequest lastFlush = FlushRequest.NONE;
    private long end;
    private long written;
    private long blockedSince = Long.MAX_VALUE;
    private long endSeenAt = Long.MIN_VALUE;
    private boolean ended;

    /** The records before this offset had been written by that {@link System#nanoTime}. */
    private long datedEnd;

    private long datedAt;

    PartitionCursor(PartitionQueue queue, KafkaPosition position) {
        this.queue = queue;
        this.position = position;
        queue.add(new Fetched.Moved(position::toJson));
        settle();
    }

    KafkaPosition position() {
        return position;
    }

    boolean hasEnded() {
        return ended;
    }

    boolean isBehind() {
        return position.next() < end;
    }

    boolean isFull() {
        return queue.isFull();
    }

    /** Whether rows have been waiting for long behind a transaction that is open. */
    boolean isBlocked(long now) {
        return now - LONG_TRANSACTION_MILLIS > blockedSince && position.next() == end;
    }

    /**
     * @param offset the end of what can be read
     * @param highWatermark the end of what has been written
     * @param time the clock's time, and {@code request} the latest request, just before the broker was asked
     */
    void sawEnd(long offset, long highWatermark, long time, FlushRequest request) {
        long earlierEnd = end;
        end = Math.min(offset, position.stop());
        written = Math.min(highWatermark, position.stop());
        blockedSince = written <= end ? Long.MAX_VALUE : end == earlierEnd ? Math.min(blockedSince, time) : time;
        endSeenAt = time;
        if (!request.equals(lastFlush)) {
            lastFlush = request;
            pendingFlushes.add(new PendingFlush(request, end));
        }
        settle();
    }

    /** Rows up to this offset have been fetched, and will be delivered once they are decoded. */
    void expect(long next) {
        queue.behindBy(Math.max(0, Math.min(Math.max(end, next), position.stop()) - position.next()));
    }

    /** @param next may lie beyond the records, as markers and aborted transactions take up offsets too */
    void deliver(List<ConsumerRecord<byte[], byte[]>> records, long next, MessageDecoder decoder) {
        int count = records.size();
        while (count > 0 && records.get(count - 1).offset() >= position.stop()) {
            count--;
        }
        position = position.at(Math.min(next, position.stop()));
        if (next > datedEnd) {
            datedEnd = Math.max(end, next);
            datedAt = System.nanoTime();
        }
        queue.add(
                count == 0
                        ? new Fetched.Moved(position::toJson)
                        : new Fetched.Rows(
                                decoder.decode(records.subList(0, count)), position::toJson, false, datedAt));
        settle();
    }

    /** The rows before this offset have been deleted. */
    void skipTo(long offset) {
        position = position.at(Math.min(offset, position.stop()));
        queue.add(new Fetched.Lost(offset - 1));
        settle();
    }

    private void settle() {
        while (!pendingFlushes.isEmpty() && pendingFlushes.element().end() <= position.next()) {
            queue.add(new Fetched.Served(pendingFlushes.remove().request()));
        }
        queue.behindBy(Math.max(0, end - position.next()));
        if (position.next() >= position.stop() && !ended) {
            ended = true;
            queue.add(new Fetched.End());
        } else if (position.next() < written) {
            queue.notCaughtUp();
        } else if (!isBehind() && endSeenAt != Long.MIN_VALUE) {
            queue.caughtUp(endSeenAt);
        }
    }
}
