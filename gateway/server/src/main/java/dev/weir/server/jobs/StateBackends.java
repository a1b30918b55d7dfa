package dev.weir.server.jobs;

import dev.weir.engine.file.FileListing;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.source.StreamDefinition;
import dev.weir.engine.source.StreamKind;
import dev.weir.planner.PlannedJob;
import java.nio.file.Path;
import java.util.Objects;

/** Chooses where a job keeps its state: on the heap only when its input is too small to outgrow it. */
final class StateBackends {
    static final String HEAP = "hashmap";
    static final String DISK = "rocksdb";

    /** Weir's windows gain only a quicker start from the heap, so they take no risk. */
    private static final int HEAP_PER_INPUT_BYTE = 64;
    /** Stock operators are several times faster on the heap, and hold a row in a few times its written size. */
    private static final int HEAP_PER_INPUT_BYTE_FOR_STOCK = 8;

    private static final int COMPRESSION_RATIO = 20;
    private static final double UNKNOWN = Double.POSITIVE_INFINITY;

    private final Transactions database;
    private final long heapBytes;

    StateBackends(Transactions database, long heapBytes) {
        this.database = database;
        this.heapBytes = heapBytes;
    }

    String choose(PlannedJob plan) {
        if (plan.isLive()) {
            return DISK;
        }
        double input = plan.inputs().stream().mapToDouble(this::bytesOf).sum();
        return input * (plan.usesStockState() ? HEAP_PER_INPUT_BYTE_FOR_STOCK : HEAP_PER_INPUT_BYTE) < heapBytes
                ? HEAP
                : DISK;
    }

    private double bytesOf(StreamDefinition input) {
        if (input.kind() == StreamKind.KAFKA) {
            return UNKNOWN;
        }
        if (input.kind() == StreamKind.STORED || input.kind() == StreamKind.TABLE) {
            // Views and partitioned tables have no size of their own.
            return database.get(connection -> Sql.first(
                            connection,
                            "SELECT pg_table_size(oid) FROM pg_class WHERE oid = to_regclass(?) AND relkind = 'r' AND NOT relhassubclass",
                            row -> row.getDouble(1),
                            input.name().sql()))
                    .orElse(UNKNOWN);
        }
        return FileListing.list(Objects.requireNonNull(input.options().get("path"))).stream()
                .mapToDouble(StateBackends::bytesOf)
                .sum();
    }

    private static double bytesOf(Path file) {
        boolean plain = file.toString().matches("(?is).*\\.(csv|tsv|txt|log|json|jsonl|ndjson)");
        return file.toFile().isFile() ? (double) file.toFile().length() * (plain ? 1 : COMPRESSION_RATIO) : UNKNOWN;
    }
}
