package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Builtin;
import dev.weir.engine.aggregate.AggregateSpec.Function;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * SUM and AVG of FLOAT and DOUBLE. Huge values are summed apart, scaled down, so that the sum can't overflow on the
 * way, and is infinite only if an input was.
 */
final class FloatingSum implements Aggregator {
    private static final double HUGE = 0x1p900;
    private static final double HUGE_UNIT = 0x1p100;

    private final Builtin spec;
    private final int column;
    private final boolean single;
    private final int count;
    private final int ordinary;
    private final int huge;

    FloatingSum(Builtin spec, LogicalType argument, int column, AccumulatorLayout layout) {
        this.spec = spec;
        this.column = column;
        single = argument.is(LogicalTypeRoot.FLOAT);
        count = layout.claimWords(1);
        ordinary = layout.claimWords(1);
        huge = layout.claimWords(1);
    }

    @Override
    public void add(Accumulators into, int group, RowData row, long time) {
        double value = single ? row.getFloat(column) : row.getDouble(column);
        into.addToWord(group, count, 1);
        if (Math.abs(value) < HUGE) {
            into.addToDoubleWord(group, ordinary, value);
        } else {
            into.addToDoubleWord(group, huge, value / HUGE_UNIT);
        }
    }

    @Override
    public void merge(Accumulators into, int group, Accumulators from, int source) {
        into.addToWord(group, count, from.word(source, count));
        into.addToDoubleWord(group, ordinary, from.doubleWord(source, ordinary));
        into.addToDoubleWord(group, huge, from.doubleWord(source, huge));
    }

    @Override
    public @Nullable Object result(Accumulators from, int group) {
        long values = from.word(group, count);
        if (values == 0 && spec.function() != Function.SUM0) {
            return null;
        }
        double divisor = spec.function() == Function.AVG ? values : 1;
        double hugeSum = from.doubleWord(group, huge);
        double value = from.doubleWord(group, ordinary) / divisor + hugeSum / divisor * HUGE_UNIT;
        Number result = spec.resultType().is(LogicalTypeRoot.FLOAT) ? (Number) (float) value : (Number) value;
        if (Double.isInfinite(result.doubleValue()) && Double.isFinite(hugeSum)) {
            throw spec.overflow(Double.isFinite(value) ? Double.toString(value) : "beyond 1.8E308");
        }
        return result;
    }
}
