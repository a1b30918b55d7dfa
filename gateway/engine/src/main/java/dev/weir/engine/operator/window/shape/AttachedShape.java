package dev.weir.engine.operator.window.shape;

import org.apache.flink.table.data.RowData;

/** The input rows name their own window, as wall-clock times in these columns. */
public record AttachedShape(long size, int startColumn, int endColumn) implements WindowShape {
    private static final int PRECISION = 3;

    @Override
    public long firstEnd(RowData row, long time) {
        return row.getTimestamp(endColumn, PRECISION).getMillisecond();
    }

    @Override
    public long firstStart(RowData row, long firstEnd) {
        return row.getTimestamp(startColumn, PRECISION).getMillisecond();
    }

    @Override
    public boolean attached() {
        return true;
    }
}
