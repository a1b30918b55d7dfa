package dev.weir.engine.reader;

import dev.weir.engine.format.RowBatch;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** A batch that is another one but for what a subclass overrides. */
public abstract class WrappedBatch implements RowBatch {
    private final RowBatch inner;

    protected WrappedBatch(RowBatch inner) {
        this.inner = inner;
    }

    @Override
    public int size() {
        return inner.size();
    }

    @Override
    public @Nullable String problem(int index) {
        return inner.problem(index);
    }

    @Override
    public RowData row(int index) {
        return inner.row(index);
    }

    @Override
    public RowKind kind(int index) {
        return inner.kind(index);
    }

    @Override
    public int count() {
        return inner.count();
    }

    @Override
    public String position(int index) {
        return inner.position(index);
    }

    @Override
    public String absentFields(int index) {
        return inner.absentFields(index);
    }

    @Override
    public String raw(int index) {
        return inner.raw(index);
    }

    @Override
    public String wholeRow(int index) {
        return inner.wholeRow(index);
    }
}
