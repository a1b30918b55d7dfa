package dev.weir.engine.operator.window;

import dev.weir.engine.state.Sharding;
import dev.weir.engine.time.WallClock;
import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** The shards of one subtask: routes rows to them, moves them through time, and keeps them within the memory budget. */
final class Shards {
    /** About how much more room state takes on the heap than in the store. */
    private static final int HEAP_BYTES_PER_STORED_BYTE = 4;

    private static final int MAX_ROWS_PER_WEIGHING = 1024;
    private static final int MAX_CHUNK_BYTES = 32 << 10;
    private static final long MAX_BUFFERED_BYTES = 16 << 20;

    /** A job with no checkpoints catches up after so many deferred rows, so that the store follows the open windows. */
    private static final int ROWS_PER_CATCH_UP = 1 << 22;

    private final Shard[] byNumber = new Shard[Sharding.SHARDS];
    private final List<Shard> owned = new ArrayList<>();

    /** When each shard that keeps pace has work. */
    private final long[] dues = new long[Sharding.SHARDS];

    private final MemoryBudget.Account memory;
    private final long bufferLimit;
    private final int rowsPerWeighing;
    private final Horizon now;
    private final Horizon step;
    private long watermark;
    private long nextDue = Watermarks.END;
    private long laggingDue = Watermarks.END;
    private boolean full;
    private int rowsSinceWeighing;
    private int deferredSinceCatchUp;

    Shards(
            Workbench bench,
            WallClock clock,
            IntPredicate owns,
            IntFunction<Blocks> blocks,
            MemoryBudget budget,
            long watermark)
            throws IOException {
        this.watermark = watermark;
        now = new Horizon(clock, bench.spec().firing());
        step = new Horizon(clock, bench.spec().firing());
        bufferLimit = Math.min(MAX_BUFFERED_BYTES, budget.limit() / 8);
        rowsPerWeighing = (int) Math.min(MAX_ROWS_PER_WEIGHING, budget.limit() >> 14);
        int chunkBytes = (int) Math.min(MAX_CHUNK_BYTES, 1 + budget.limit() / 16);
        for (int number = 0; number < Sharding.SHARDS; number++) {
            if (owns.test(number)) {
                byNumber[number] = new Shard(number, bench, blocks.apply(number), chunkBytes);
                owned.add(byNumber[number]);
            }
        }
        Arrays.fill(dues, Watermarks.END);
        memory = budget.open();
    }

    long watermark() {
        return watermark;
    }

    /** The highest watermark whose results have all been written. */
    long settledThrough() {
        return laggingDue == Watermarks.END || laggingDue > watermark
                ? watermark
                : Math.max(laggingDue, Watermarks.NONE + 1) - 1;
    }

    /** The next watermark at which there may be work, or {@code END}. */
    long nextDue() {
        return Math.min(nextDue, laggingDue);
    }

    void add(Arrival arrival) throws IOException {
        int number = Sharding.shardOf(arrival.key);
        Shard shard = byNumber[number];
        if (full || shard.lags()) {
            defer(number, arrival);
        } else {
            shard.add(arrival, now.moveTo(watermark));
            long due = shard.due();
            dues[number] = due;
            nextDue = Math.min(nextDue, due);
        }
        if (++rowsSinceWeighing > rowsPerWeighing) {
            keepWithinBudget();
        }
    }

    private void defer(int number, Arrival arrival) throws IOException {
        Shard shard = byNumber[number];
        shard.defer(arrival, watermark);
        dues[number] = Watermarks.END;
        laggingDue = Math.min(laggingDue, shard.due());
        if (++deferredSinceCatchUp >= ROWS_PER_CATCH_UP) {
            catchUp();
        }
    }

    /** Goes from one due time to the next, so that results come out in time order. */
    void advance(long target) throws IOException {
        watermark = target;
        while (nextDue <= target && step.watermark != Watermarks.END) {
            long at = nextDue;
            step.moveTo(at);
            nextDue = Watermarks.END;
            for (int number = 0; number < dues.length; number++) {
                if (dues[number] <= at && keepsPace(number)) {
                    byNumber[number].advance(step);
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
    void catchUp() throws IOException {
        deferredSinceCatchUp = 0;
        for (Shard shard : owned) {
            if (shard.lags()) {
                long needed = HEAP_BYTES_PER_STORED_BYTE * (shard.offHeapBytes() + shard.bufferedBytes());
                shard.catchUp(watermark, memory.hasRoomFor(needed));
                keepWithinBudget();
            }
        }
        reschedule();
    }

    void fireEarly() throws IOException {
        catchUp();
        for (Shard shard : owned) {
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
        for (Shard shard : owned) {
            shard.flush();
        }
    }

    void save() throws IOException {
        for (Shard shard : owned) {
            shard.save();
        }
    }

    private void keepWithinBudget() throws IOException {
        rowsSinceWeighing = 0;
        long buffered = 0;
        for (Shard shard : owned) {
            buffered += shard.bufferedBytes();
        }
        if (buffered > bufferLimit) {
            for (Shard shard : owned) {
                shard.storeDeferred();
            }
        }
        weigh();
        while (memory.mustShrink()) {
            Collections.max(owned, Comparator.comparingLong(Shard::evictableBytes))
                    .evict();
            weigh();
            reschedule();
        }
        full = memory.mustNotGrow();
    }

    private void weigh() {
        long bytes = 0;
        for (Shard shard : owned) {
            bytes += shard.evictableBytes();
        }
        memory.report(bytes);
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
    boolean ownsEmpty(int number) {
        return byNumber[number] != null && byNumber[number].isEmpty();
    }

    List<Shard> all() {
        return owned;
    }

    void close() {
        memory.close();
    }
}
