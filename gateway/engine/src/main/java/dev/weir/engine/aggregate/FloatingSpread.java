package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Builtin;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * Variance and standard deviation of FLOAT and DOUBLE. It keeps the mean and the squared distances from it (Welford),
 * since a sum of plain squares loses a small spread among large values.
 */
final class FloatingSpread implements Aggregator {
    private final Builtin spec;
    private final int column;
    private final boolean single;
    private final int count;
    private final int mean;
    private final int distances;

    FloatingSpread(Builtin spec, LogicalType argument, int column, AccumulatorLayout layout) {
        this.spec = spec;
        this.column = column;
        single = argument.is(LogicalTypeRoot.FLOAT);
        count = layout.claimWords(1);
        mean = layout.claimWords(1);
        distances = layout.claimWords(1);
    }

    @Override
    public void add(Accumulators into, int group, RowData row, long time) {
        double value = single ? row.getFloat(column) : row.getDouble(column);
        combine(into, group, 1, value, Double.isFinite(value) ? 0 : Double.NaN);
    }

    @Override
    public void merge(Accumulators into, int group, Accumulators from, int source) {
        long values = from.word(source, count);
        if (values > 0) {
            combine(into, group, values, from.doubleWord(source, mean), from.doubleWord(source, distances));
        }
    }

    private void combine(Accumulators into, int group, long values, double theirMean, double theirDistances) {
        long before = into.word(group, count);
        double share = (double) values / (before + values);
        double gap = theirMean - into.doubleWord(group, mean);
        into.addToWord(group, count, values);
        into.addToDoubleWord(group, mean, gap * share);
        into.addToDoubleWord(group, distances, theirDistances + before * share * gap * gap);
    }

    @Override
    public @Nullable Object result(Accumulators from, int group) {
        long divisor = spec.function().divisor(from.word(group, count));
        if (divisor <= 0) {
            return null;
        }
        double variance = from.doubleWord(group, distances) / divisor;
        if (Double.isInfinite(variance)) {
            throw spec.overflow("beyond 1.8E308");
        }
        return spec.function().takesRoot() ? Math.sqrt(variance) : variance;
    }
}
