package dev.weir.engine.reader;

import java.io.Serializable;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * The query's first expressions, run inside the source, where a row that fails can still be named by its position.
 * A row on which one fails raises a {@code WeirException} whose message is the reason.
 */
public interface RowProgram extends Serializable {
    void open(RuntimeContext context) throws Exception;

    /** Called first for each row. Gives {@code Watermarks.NONE} for NULL. */
    long eventTime(RowData row);

    /** The watermark that this row stands for. */
    long watermark(RowData row, long eventTime);

    /** The row to send on, valid until the next call, or null if the query filters it out. */
    @Nullable
    RowData finish(RowData row, byte @Nullable [] trace);

    void close() throws Exception;
}
