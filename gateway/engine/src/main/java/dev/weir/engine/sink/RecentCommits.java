package dev.weir.engine.sink;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * The last few batches that were committed, in order. They stay in the checkpoints for a while, so that a job can commit
 * them again after a failover to a standby that had not received them.
 */
final class RecentCommits implements AutoCloseable {
    private static final long MOST_BYTES = 1 << 20;
    private static final long LONGEST_NANOS = Duration.ofMinutes(1).toNanos();

    private record Entry(SealedBatch batch, long bytes, long committedAt) {}

    private final Deque<Entry> entries = new ArrayDeque<>();
    private long bytes;

    void add(SealedBatch batch) throws IOException {
        // Only the last position matters once all are committed again, and a folder's lists every file that it has
        // read.
        Entry before = entries.pollLast();
        if (before != null) {
            entries.add(new Entry(before.batch().withoutPositions(), before.bytes(), before.committedAt()));
        }
        long size = batch.rows().bytes() + ProgressFormat.write(batch.progress().withoutPositions()).length;
        entries.add(new Entry(batch, size, System.nanoTime()));
        bytes += size;
        while (bytes > MOST_BYTES) {
            dropOldest();
        }
    }

    /** Call only when PostgreSQL has just been seen to have them all. */
    void dropOld() {
        while (!entries.isEmpty() && System.nanoTime() - entries.getFirst().committedAt() > LONGEST_NANOS) {
            dropOldest();
        }
    }

    int size() {
        return entries.size();
    }

    List<SealedBatch> batches() {
        return entries.stream().map(Entry::batch).toList();
    }

    private void dropOldest() {
        Entry oldest = entries.removeFirst();
        bytes -= oldest.bytes();
        oldest.batch().rows().close();
    }

    @Override
    public void close() {
        while (!entries.isEmpty()) {
            dropOldest();
        }
    }
}
