package dev.weir.engine.reader;

import dev.weir.engine.format.RowBatch;
import java.util.function.Supplier;

/** What a fetcher hands to the reading task, in the order of one partition. */
public sealed interface Fetched {

    /**
     * @param position where the partition stands after these rows; spelled out only when it is needed
     * @param backlog whether time must wait for the rows that follow, so that none of them is late
     * @param writtenBy a {@link System#nanoTime} at which the source had these rows. While batches share one, lookups
     *     keep their answers.
     */
    record Rows(RowBatch batch, Supplier<String> position, boolean backlog, long writtenBy) implements Fetched {
        public Rows(RowBatch batch, Supplier<String> position, boolean backlog) {
            this(batch, position, backlog, System.nanoTime());
        }

        /** Of a reading that is never resumed, and so has no positions. */
        public Rows(RowBatch batch) {
            this(batch, () -> "", false);
        }
    }

    /** The position moved without rows. This ends a backlog. */
    record Moved(Supplier<String> position) implements Fetched {}

    /** Something that is not one of the partition's rows, such as a whole file, could not be read. */
    record Unreadable(String where, String raw, String reason, Supplier<String> position) implements Fetched {}

    record Notice(String text) implements Fetched {}

    /** When reading again: rows with ordinals, such as offsets, up to this one may be gone. */
    record Lost(long lastOrdinal) implements Fetched {}

    /** Every row that was present at this flush request came before. */
    record Served(FlushRequest request) implements Fetched {}

    /** The partition has no more rows, ever. */
    record End() implements Fetched {}
}
