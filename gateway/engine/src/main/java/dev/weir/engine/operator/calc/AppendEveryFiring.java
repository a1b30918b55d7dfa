package dev.weir.engine.operator.calc;

import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.Collector;

/** Turns a window's corrections into further inserts, for a log that can neither update nor delete. */
public final class AppendEveryFiring implements FlatMapFunction<RowData, RowData> {
    private static final long serialVersionUID = 1L;

    @Override
    public void flatMap(RowData row, Collector<RowData> out) {
        if (row.getRowKind() != RowKind.DELETE) {
            row.setRowKind(RowKind.INSERT);
            out.collect(row);
        }
    }
}
