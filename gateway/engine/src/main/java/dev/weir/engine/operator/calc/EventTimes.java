package dev.weir.engine.operator.calc;

import dev.weir.engine.time.Watermarks;
import java.io.Serializable;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Reads a row's event time and watermark, as its stream's {@code WATERMARK} clause declares them.
 *
 * @param computedTime gives the event time as its only column; null where it is {@code timeColumn} as read
 * @param computedWatermark gives the watermark likewise; null where it is the event time less {@code delay}
 */
public record EventTimes(
        int timeColumn,
        @Nullable Expressions computedTime,
        long delay,
        @Nullable Expressions computedWatermark) implements Serializable {

    /** Flink allows no finer time attribute. */
    private static final int MILLISECONDS = 3;

    long eventTime(RowData row) {
        return computedTime == null ? millis(row, timeColumn) : millis(computedTime.apply(row), 0);
    }

    long watermark(RowData row, long eventTime) {
        return computedWatermark == null ? eventTime - delay : millis(computedWatermark.apply(row), 0);
    }

    private static long millis(@Nullable RowData row, int column) {
        return row == null || row.isNullAt(column)
                ? Watermarks.NONE
                : row.getTimestamp(column, MILLISECONDS).getMillisecond();
    }
}
