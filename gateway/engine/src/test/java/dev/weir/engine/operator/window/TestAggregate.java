package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.AggregateSpec;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.dataview.StateDataViewStore;
import org.apache.flink.table.runtime.generated.AggsHandleFunction;
import org.apache.flink.table.runtime.generated.GeneratedAggsHandleFunction;
import org.apache.flink.table.types.logical.RowType;

/** Folds a column as {@code total * factor + value}, which depends on order unless the factor is 1. */
final class TestAggregate implements AggsHandleFunction {
    private static final long serialVersionUID = 1L;

    private final int column;
    private final long factor;
    private long total;

    private TestAggregate(int column, long factor) {
        this.column = column;
        this.factor = factor;
    }

    static AggregateSpec spec(int column, long factor, boolean merges) {
        GeneratedAggsHandleFunction code = new GeneratedAggsHandleFunction("", "", new Object[0], new Configuration()) {
            @Override
            public AggsHandleFunction newInstance(ClassLoader loader) {
                return new TestAggregate(column, factor);
            }
        };
        return new AggregateSpec.Generated(
                "folded", AggregateSpec.NO_FILTER, Scenario.NUMBER, code, RowType.of(Scenario.NUMBER), merges);
    }

    @Override
    public void accumulate(RowData input) {
        total = total * factor + input.getLong(column);
        if (input.getLong(column) < 0) {
            throw new IllegalArgumentException("it takes no negative values");
        }
    }

    @Override
    public void merge(RowData other) {
        total += other.getLong(0);
    }

    @Override
    public RowData getValue() {
        return GenericRowData.of(total);
    }

    @Override
    public RowData getAccumulators() {
        return getValue();
    }

    @Override
    public void setAccumulators(RowData accumulators) {
        total = accumulators.getLong(0);
    }

    @Override
    public RowData createAccumulators() {
        return GenericRowData.of(0L);
    }

    @Override
    public void resetAccumulators() {
        total = 0;
    }

    @Override
    public void retract(RowData input) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setWindowSize(int size) {}

    @Override
    public void open(StateDataViewStore store) {}

    @Override
    public void cleanup() {}

    @Override
    public void close() {}
}
