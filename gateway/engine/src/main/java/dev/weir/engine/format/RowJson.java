package dev.weir.engine.format;

import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Writes a row as a JSON object that PostgreSQL's {@code jsonb} accepts. */
public final class RowJson {
    private RowJson() {}

    public static String render(RowType type, RowData row) {
        throw new UnsupportedOperationException();
    }
}
