package dev.weir.engine.state;

import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The shards of one subtask: routes rows to them, moves them through time, and keeps them within the memory budget.
 *
 * <p>While there is room, a row goes straight into its shard's state. When the budget is spent, a row for 10:07 is
 * put off instead, and its shard lags: watermarks pass it by, and {@link #settledThrough} stays short of 10:10, when that
 * row's window closes. Before the next checkpoint each lagging shard in turn is loaded, takes its rows that are due, writes
 * its results, and may leave the heap again. So one shard's state must fit the heap, but never all of them.
 */
public final class Shards<R extends KeyedRow> {
    /** About how much more room state takes on the heap than in the store. */
    private static final int HEAP_BYTES_PER_STORED_BYTE = 4;

    private static final int MAX_ROWS_PER_WEIGHING = 1024;
    private static final int MAX_CHUNK_BYTES = 32 << 10;
    private static final long MAX_BUFFERED_BYTES = 16 << 20;

    /** A job with no checkpoints catches up after so many deferred rows, so that the store follows the state. */
    private static final int ROWS_PER_CATCH_UP = 1 << 22;

    @SuppressWarnings("unchecked")
    private final Shard<R>[] byNumber = (Shard<R>[]) new Shard<?>[Sharding.SHARDS];

    private final List<Shard<R>> owned = new ArrayList<>();

    /** When each shard that keeps pace has work. */
    private final long[] dues = new long[Sharding.SHARDS];

    private final MemoryBudget memory;
    private final long bufferLimit;
    private final int rowsPerWeighing;

    private long watermark;

    /** The last of the due times that {@link #advance} has stopped at. */
    private long stepped = Watermarks.NONE;

    private long nextDue = Watermarks.END;
    private long laggingDue = Watermarks.END;
    private boolean full;
    private int rowsSinceWeighing;
    private int deferredSinceCatchUp;

    /** @param blocks of each shard that this subtask has, by its number */
    Shards(ShardState.Factory<R> factory, Map<Integer, Blocks> blocks, MemoryBudget budget, long watermark)
            throws IOException {
        this.watermark = watermark;
        memory = budget;
        bufferLimit = Math.min(MAX_BUFFERED_BYTES, budget.limit() / 8);
        rowsPerWeighing = (int) Math.min(MAX_ROWS_PER_WEIGHING, budget.limit() >> 14);
        int chunkBytes = (int) Math.min(MAX_CHUNK_BYTES, 1 + budget.limit() / 16);
        R replayed = factory.newRow();
        for (Map.Entry<Integer, Blocks> stored : blocks.entrySet()) {
            int number = stored.getKey();
            byNumber[number] = new Shard<>(number, factory, replayed, stored.getValue(), chunkBytes);
            owned.add(byNumber[number]);
        }
        Arrays.fill(dues, Watermarks.END);
    }

    public long watermark() {
        return watermark;
    }

    /** The highest watermark whose results have all been written. */
    public long settledThrough() {
        return laggingDue == Watermarks.END || laggingDue > watermark
                ? watermark
                : Math.max(laggingDue, Watermarks.NONE + 1) - 1;
    }

    /** The next watermark at which there may be work, or {@code END}. */
    public long nextDue() {
        return Math.min(nextDue, laggingDue);
    }

    public void add(R row) throws IOException {
        int number = Sharding.shardOf(row.key);
        Shard<R> shard = byNumber[number];
        if (full || shard.lags()) {
            defer(number, row);
        } else {
            shard.add(row, watermark);
            long due = shard.due();
            dues[number] = due;
            nextDue = Math.min(nextDue, due);
        }
        if (++rowsSinceWeighing > rowsPerWeighing) {
            keepWithinBudget();
        }
    }

    private void defer(int number, R row) throws IOException {
        Shard<R> shard = byNumber[number];
        shard.defer(row, watermark);
        dues[number] = Watermarks.END;
        laggingDue = Math.min(laggingDue, shard.due());
        if (++deferredSinceCatchUp >= ROWS_PER_CATCH_UP) {
            catchUp();
        }
    }

    /** Goes from one due time to the next, so that results come out in time order. Time never goes back. */
    public void advance(long target) throws IOException {
        if (target <= watermark) {
            return;
        }
        watermark = target;
        while (nextDue <= target && stepped != Watermarks.END) {
            long at = nextDue;
            stepped = at;
            nextDue = Watermarks.END;
            for (int number = 0; number < dues.length; number++) {
                if (dues[number] <= at && keepsPace(number)) {
                    byNumber[number].advance(at);
                    dues[number] = byNumber[number].due();
                }
                nextDue = Math.min(nextDue, dues[number]);
            }
        }
        if (target == Watermarks.END) {
            catchUp();
        }
    }

    private boolean keepsPace(int number) {
        return byNumber[number] != null && !byNumber[number].lags();
    }

    /** Has the lagging shards do what the watermark calls for, one at a time. */
    public void catchUp() throws IOException {
        deferredSinceCatchUp = 0;
        for (Shard<R> shard : owned) {
            if (shard.lags()) {
                long needed = HEAP_BYTES_PER_STORED_BYTE * (shard.offHeapBytes() + shard.deferred.bufferedBytes());
                shard.catchUp(watermark, memory.hasRoomFor(needed));
                keepWithinBudget();
            }
        }
        reschedule();
    }

    public void fireEarly() throws IOException {
        catchUp();
        for (Shard<R> shard : owned) {
            shard.fireEarly();
            if (shard.lags()) {
                keepWithinBudget();
            }
        }
    }

    /** Writes everything that must precede a checkpoint. */
    void flush() throws IOException {
        catchUp();
        keepWithinBudget();
        for (Shard<R> shard : owned) {
            shard.flush();
        }
    }

    void save() throws IOException {
        for (Shard<R> shard : owned) {
            shard.save();
        }
    }

    private void keepWithinBudget() throws IOException {
        rowsSinceWeighing = 0;
        if (sum(shard -> shard.deferred.bufferedBytes()) > bufferLimit) {
            owned.forEach(shard -> shard.deferred.store());
        }
        memory.report(sum(Shard::evictableBytes));
        while (memory.mustShrink()) {
            Collections.max(owned, Comparator.comparingLong(Shard::evictableBytes))
                    .evict();
            memory.report(sum(Shard::evictableBytes));
            reschedule();
        }
        full = memory.mustNotGrow();
    }

    private long sum(ToLongFunction<Shard<R>> measure) {
        return owned.stream().mapToLong(measure).sum();
    }

    private void reschedule() {
        nextDue = Watermarks.END;
        laggingDue = Watermarks.END;
        for (int number = 0; number < dues.length; number++) {
            dues[number] = keepsPace(number) ? byNumber[number].due() : Watermarks.END;
            nextDue = Math.min(nextDue, dues[number]);
            if (byNumber[number] != null && byNumber[number].lags()) {
                laggingDue = Math.min(laggingDue, byNumber[number].due());
            }
        }
    }

    /** Whether this subtask has the key's shard, and that holds nothing. */
    public boolean hasEmptyShardOf(Key key) {
        Shard<R> shard = byNumber[Sharding.shardOf(key)];
        return shard != null && shard.isEmpty();
    }

    /** The lowest {@link ShardState#nextWrite}. */
    public long nextWrite() {
        return owned.stream().mapToLong(Shard::nextWrite).min().orElse(Watermarks.END);
    }

    /** An estimate of what is held, on the heap and off it. */
    public long stateBytes() {
        return sum(Shard::stateBytes);
    }
}
