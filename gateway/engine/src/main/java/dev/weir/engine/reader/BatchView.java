package dev.weir.engine.reader;

import dev.weir.engine.format.RowBatch;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Some or all of the rows of another batch, as they are there but for what a subclass overrides. */
public class BatchView implements RowBatch {
    private final RowBatch inner;

    private final int first;
    private final int size;

    protected BatchView(RowBatch inner) {
        this(inner, 0, inner.size());
    }

    private BatchView(RowBatch inner, int from, int to) {
        this.inner = inner;
        first = from;
        size = to - from;
    }

    /** The rows from one index up to, but without, another. */
    public static RowBatch of(RowBatch rows, int from, int to) {
        return to - from == rows.size() ? rows : new BatchView(rows, from, to);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public @Nullable String problem(int index) {
        return inner.problem(first + index);
    }

    @Override
    public RowData row(int index) {
        return inner.row(first + index);
    }

    @Override
    public RowKind kind(int index) {
        return inner.kind(first + index);
    }

    @Override
    public int count() {
        return size == inner.size() ? inner.count() : size;
    }

    @Override
    public String position(int index) {
        return inner.position(first + index);
    }

    @Override
    public String absentFields(int index) {
        return inner.absentFields(first + index);
    }

    @Override
    public String raw(int index) {
        return inner.raw(first + index);
    }

    @Override
    public String wholeRow(int index) {
        return inner.wholeRow(first + index);
    }
}
