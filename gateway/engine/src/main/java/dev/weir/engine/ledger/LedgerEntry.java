package dev.weir.engine.ledger;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What operators tell the sink beside the results, to be committed with them.
 *
 * <p>Times are milliseconds as Flink holds them: since the epoch for an instant, and the wall clock read as UTC for a
 * zoneless time. Progress is sent before each checkpoint barrier and at the end of input.
 */
public sealed interface LedgerEntry extends Serializable {
    /**
     * A row that came too late. Several operators may report one row; {@code origin} identifies it so that it is kept
     * once, and is {@link RowTrace#NO_ORIGIN} where that is unknown. {@code source} is empty in that case too.
     */
    record LateRow(long origin, String source, long eventTime, long watermark, String json) implements LedgerEntry {}

    record RejectedRow(String source, String position, String raw, String reason) implements LedgerEntry {}

    /** Something that the user should hear, although nothing failed. */
    record Notice(String text) implements LedgerEntry {}

    /**
     * The rows that a source has read since it last said so, rejected ones included.
     *
     * @param disorder how many of them were how far behind the highest earlier event time
     */
    record RowsRead(String source, long rows, Map<Long, Long> disorder) implements LedgerEntry {}

    /** So many more rows have changed a window after it had closed. */
    record Corrections(long rows) implements LedgerEntry {}

    /**
     * @param reader tells apart the operators of a job that reads one source twice
     * @param servedRequest the latest flush request whose rows have all been sent on
     * @param lostThrough when reading again: the highest event time that a row now gone may have had, else NONE
     * @param trouble one sentence on a passing fault that the source is waiting out, or empty
     * @param delay how far its rows' watermarks are behind their event times; -1 if that varies or is not yet known
     */
    record SourceProgress(
            String source,
            String reader,

            long watermark,
            long servedRequest,
            long lostThrough,
            String trouble,
            long delay,

            List<PartitionProgress> partitions)
            implements LedgerEntry {
        public SourceProgress withoutPositions() {
            List<PartitionProgress> bare =
                    partitions.stream().map(PartitionProgress::withoutPosition).toList();
            return new SourceProgress(source, reader, watermark, servedRequest, lostThrough, trouble, delay, bare);
        }
    }

    /**
     * @param position how far it has been read, in a form that only the source understands, or {@link #NO_POSITION}
     * @param unread rows (or files) known to be waiting
     * @param lastRowAt the clock's time at its last row, or when reading began
     */
    record PartitionProgress(
            String partition, String position, long watermark, boolean idle, long unread, long lastRowAt)
            implements Serializable {
        /** A commit of this leaves the position that is stored, if there is one. */
        public static final String NO_POSITION = "";

        PartitionProgress withoutPosition() {
            return new PartitionProgress(partition, NO_POSITION, watermark, idle, unread, lastRowAt);
        }
    }

    /**
     * @param operator tells apart the operators and subtasks of a job
     * @param nextClose the watermark that would close the next open window, or NONE
     */
    record WindowProgress(String operator, long nextClose, long stateBytes) implements LedgerEntry {}
}
