package dev.weir.engine.delivery;

import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Discards its rows. */
public record Blackhole(RowType columns) implements Target, TargetWriter {
    @Override
    public boolean replacesRows() {
        return true;
    }

    @Override
    public TargetWriter open(Sender sender) {
        return this;
    }

    @Override
    public void check(Sender sender) {}

    @Override
    public Receipt lastCommit() {
        return Receipt.NONE;
    }

    @Override
    public void write(Iterable<RowData> rows, Refusals refusals) {}

    @Override
    public void commit(long number) {}

    @Override
    public void recall(long number, Iterable<RowData> rows, Refusals refusals) {}

    @Override
    public void close() {}
}
