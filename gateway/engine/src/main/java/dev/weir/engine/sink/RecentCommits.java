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
        // A folder's position lists every file that it has read, and would leave no room for the rows.
        Progress bare = batch.progress().withoutPositions();
        long size = batch.rows().bytes() + ProgressFormat.write(bare).length;
        entries.add(new Entry(
                new SealedBatch(batch.checkpoint(), batch.number(), batch.rows(), bare), size, System.nanoTime()));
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
