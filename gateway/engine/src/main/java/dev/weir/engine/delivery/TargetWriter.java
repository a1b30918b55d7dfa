package dev.weir.engine.delivery;

import java.io.IOException;
import org.apache.flink.table.data.RowData;

/**
 * Delivers numbered batches, each whole or not at all. To deliver exactly once it keeps the batch's number in the
 * target, in the same transaction as the rows. After any failure it can only be closed.
 */
public interface TargetWriter extends AutoCloseable {
    /**
     * A batch's number as the target keeps it.
     *
     * @param place where it is kept, as words that tell an operator what to delete
     */
    record Receipt(long number, String place) {
        public static final Receipt NONE = new Receipt(0, "nothing");
    }

    /** What the target had when this was opened. */
    Receipt lastCommit();

    /** Nobody sees the rows before {@link #commit}. */
    void write(Iterable<RowData> rows, Refusals refusals) throws Exception;

    void commit(long number) throws Exception;

    /** Names again the rows that the target refused of a batch that it has lately committed, and changes nothing. */
    void recall(long number, Iterable<RowData> rows, Refusals refusals) throws Exception;

    /** Takes the rows that a target can't hold. It throws if such a row fails the job. */
    @FunctionalInterface
    interface Refusals {
        void add(RowData row, String reason) throws IOException;
    }
}
