package dev.weir.engine.operator.gate;

import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.ledger.RowTrace;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.stream.IntStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.table.runtime.util.TimeWindowUtil;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Tells which rows of one input a stock event-time operator has no more use for.
 *
 * @param columns the input's columns, without the trace that follows them if it is {@code traced}
 * @param timeColumn the event time or, where {@code windowZone} is given, the end of the row's window
 * @param stillCounts whether a late row goes on all the same, once it is recorded
 */
public record LatenessCheck(
        RowType columns,
        boolean traced,
        int timeColumn,
        @Nullable ZoneId windowZone,
        boolean stillCounts) implements Serializable {

    boolean isLate(RowData row, long flinkWatermark) {
        return windowZone == null
                ? time(row) <= flinkWatermark
                : TimeWindowUtil.isWindowFired(time(row), flinkWatermark, windowZone);
    }

    LedgerEntry report(RowData row, long watermark) {
        return RowTrace.toLateRow(columns, traced, row, time(row), watermark);
    }

    ProjectedRowData newViewWithoutTrace() {
        return ProjectedRowData.from(IntStream.range(0, columns.getFieldCount()).toArray());
    }

    private long time(RowData row) {
        return row.getTimestamp(timeColumn, 3).getMillisecond();
    }
}
