package dev.weir.engine.pgtype;

import org.apache.flink.table.data.RowData;

/** Writes one value, which is not NULL, as a field of a binary {@code COPY}. */
@FunctionalInterface
public interface FieldWriter {
    void write(RowData row, int position, CopyBuffer out) throws UnstorableValue;
}
