package dev.weir.engine.connector.file;

import dev.weir.engine.format.RowBatch;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** A batch without its first rows, which were read before a restart. */
record LaterRows(RowBatch all, int skipped) implements RowBatch {
    @Override
    public int size() {
        return all.size() - skipped;
    }

    @Override
    public @Nullable String problem(int index) {
        return all.problem(skipped + index);
    }

    @Override
    public RowData row(int index) {
        return all.row(skipped + index);
    }

    @Override
    public String position(int index) {
        return all.position(skipped + index);
    }

    @Override
    public String raw(int index) {
        return all.raw(skipped + index);
    }

    @Override
    public String absentFields(int index) {
        return all.absentFields(skipped + index);
    }

    @Override
    public String wholeRow(int index) {
        return all.wholeRow(skipped + index);
    }
}
