package dev.weir.server.job.run;

import dev.weir.engine.reader.ReadMode;
import dev.weir.planner.PlannedJob;
import dev.weir.server.catalog.Store;
import dev.weir.server.cluster.Cluster;
import dev.weir.server.job.storage.JobKind;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.flink.configuration.StateBackendOptions;
import org.jspecify.annotations.Nullable;

/**
 * Chooses where a job keeps its state. Stock operators are several times faster on the heap, so a job that can be run
 * again tries the heap first, and is watched.
 */
record StateBackends(Store store, Cluster cluster) {
    /** @param gauge says when to give up on this backend; null if the job must stay with it */
    record Choice(String type, @Nullable BooleanSupplier gauge) {
        boolean isWatched() {
            return gauge != null;
        }

        boolean isOutgrown() {
            return gauge != null && gauge.getAsBoolean();
        }
    }

    static final Choice DISK = new Choice("rocksdb", null);

    private static final String HEAP = "hashmap";
    /** Weir's windows gain only a quicker start from the heap, so they take no risk. */
    private static final int HEAP_PER_INPUT_BYTE = 64;
    /** Stock operators hold a row in a few times its written size, though seldom all rows at once. */
    private static final int HEAP_PER_INPUT_BYTE_FOR_STOCK = 8;

    private static final int HEAP_PER_INPUT_BYTE_IF_WATCHED = 2;

    Choice choose(Launcher.Plan plan) {
        Optional<String> asked = Optional.ofNullable(
                        plan.definition().query().settings().get(StateBackendOptions.STATE_BACKEND.key()))
                .or(() -> cluster.settings().getOptional(StateBackendOptions.STATE_BACKEND));
        if (asked.isPresent()) {
            return new Choice(asked.get(), null);
        }
        PlannedJob job = plan.job();
        if (job.isLive()) {
            return DISK;
        }
        // An INSERT that was stopped for want of heap while it committed could not be run again.
        Optional<BooleanSupplier> gauge = cluster.heapGauge().filter(any -> plan.kind() != JobKind.INSERT);
        return isWorthTheHeap(job, gauge.isPresent()) ? new Choice(HEAP, gauge.orElse(null)) : DISK;
    }

    private boolean isWorthTheHeap(PlannedJob job, boolean watched) {
        if (!job.usesStockState()) {
            return inputBytes(job) * HEAP_PER_INPUT_BYTE < cluster.heapBytes();
        }
        // Watermarks keep the state of a replay small, however long it is.
        if (watched && job.inputs().stream().allMatch(input -> input.mode() == ReadMode.REPLAY)) {
            return true;
        }
        return inputBytes(job) * (watched ? HEAP_PER_INPUT_BYTE_IF_WATCHED : HEAP_PER_INPUT_BYTE_FOR_STOCK)
                < cluster.heapBytes();
    }

    private double inputBytes(PlannedJob job) {
        return job.inputs().stream()
                .mapToDouble(input -> store.get(connection -> input.connector().sizeInBytes(input, connection)))
                .sum();
    }
}
