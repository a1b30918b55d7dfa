package dev.weir.engine.operator.window.shape;

import org.apache.flink.table.data.RowData;

/** One window that the end of input closes: a plain {@code GROUP BY} over read-once input. */
public record GlobalShape() implements WindowShape {
    @Override
    public long size() {
        return Long.MAX_VALUE;
    }

    @Override
    public long firstEnd(RowData row, long time) {
        return Long.MAX_VALUE;
    }

    @Override
    public long firstStart(RowData row, long firstEnd) {
        return Long.MIN_VALUE;
    }

    @Override
    public boolean closesInTime() {
        return false;
    }
}
