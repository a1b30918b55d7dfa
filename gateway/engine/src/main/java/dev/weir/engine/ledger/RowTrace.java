package dev.weir.engine.ledger;

import dev.weir.engine.format.RowJson;
import dev.weir.engine.time.Watermarks;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/**
 * The whole input row, carried in a hidden last column by just those rows that are far enough behind to be too late.
 * All other rows carry NULL there, and only the columns that the query needs.
 */
public final class RowTrace {
    public static final long NO_ORIGIN = 0;

    private static final int HEADER_BYTES = 2 * Long.BYTES + Integer.BYTES;

    private RowTrace() {}

    /** @param origin a number other than {@link #NO_ORIGIN} that no other row of the job's run has */
    public static byte[] encode(long origin, String source, String json) {
        byte[] name = source.getBytes(StandardCharsets.UTF_8);
        byte[] row = json.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(HEADER_BYTES + name.length + row.length)
                .putLong(Watermarks.NONE)
                .putLong(origin)
                .putInt(name.length)
                .put(name)
                .put(row)
                .array();
    }

    /** Adds the row's event time, which the query may have dropped by the time that the row proves late. */
    public static void stamp(byte[] trace, long eventTime) {
        ByteBuffer.wrap(trace).putLong(eventTime);
    }

    /**
     * Describes a late row by its trace, or by its own columns if it has none.
     *
     * @param columns those of the row, which has one more if it is {@code traced}
     * @param timeSeen the time that the operator judged the row by, used unless the trace was stamped
     */
    public static LedgerEntry.LateRow toLateRow(
            RowType columns, boolean traced, RowData row, long timeSeen, long watermark) {
        if (!traced || row.isNullAt(columns.getFieldCount())) {
            return new LedgerEntry.LateRow(NO_ORIGIN, "", timeSeen, watermark, RowJson.render(columns, row));
        }
        byte[] trace = row.getBinary(columns.getFieldCount());
        ByteBuffer header = ByteBuffer.wrap(trace);
        long stamped = header.getLong();
        long origin = header.getLong();
        int rowStart = HEADER_BYTES + header.getInt();
        return new LedgerEntry.LateRow(
                origin,
                new String(trace, HEADER_BYTES, rowStart - HEADER_BYTES, StandardCharsets.UTF_8),
                stamped == Watermarks.NONE ? timeSeen : stamped,
                watermark,
                new String(trace, rowStart, trace.length - rowStart, StandardCharsets.UTF_8));
    }
}
