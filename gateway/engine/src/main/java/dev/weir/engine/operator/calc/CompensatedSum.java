package dev.weir.engine.operator.calc;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * {@code SUM} or {@code AVG} of FLOAT and DOUBLE for Flink's own operators. A row that is taken back must leave no
 * trace, so what rounding drops is kept, and NaN and the infinities are counted instead of added.
 */
public final class CompensatedSum extends AggregateFunction<Object, CompensatedSum.Total> {
    private static final long serialVersionUID = 1L;

    /** The accumulator. NaN counts as both infinities, which is what they add up to. */
    public static final class Total {
        public long count;
        public long above;
        public long below;
        public double sum;
        public double dropped;
    }

    private final boolean average;
    private final LogicalType argument;
    private final LogicalType result;

    CompensatedSum(boolean average, LogicalType argument, LogicalType result) {
        this.average = average;
        this.argument = argument;
        this.result = result;
    }

    @Override
    public Total createAccumulator() {
        return new Total();
    }

    public void accumulate(Total total, @Nullable Object value) {
        if (value != null) {
            add(total, ((Number) value).doubleValue(), 1);
        }
    }

    public void retract(Total total, @Nullable Object value) {
        if (value != null) {
            add(total, ((Number) value).doubleValue(), -1);
        }
    }

    private void add(Total total, double value, int rows) {
        total.count += rows;
        if (!Double.isFinite(value)) {
            total.above += value < 0 ? 0 : rows;
            total.below += value > 0 ? 0 : rows;
            return;
        }
        double change = rows * value;
        double sum = total.sum + change;
        if (Double.isInfinite(sum)) {
            throw ExactNumbers.outOfRange(total.sum + " + " + change, result);
        }
        total.dropped += Math.abs(total.sum) >= Math.abs(change) ? total.sum - sum + change : change - sum + total.sum;
        total.sum = sum;
    }

    @Override
    public @Nullable Object getValue(Total total) {
        if (total.count == 0) {
            return null;
        }
        double value = (total.sum + total.dropped) / (average ? total.count : 1)
                + (total.above > 0 ? Double.POSITIVE_INFINITY : 0)
                + (total.below > 0 ? Double.NEGATIVE_INFINITY : 0);
        if (!result.is(LogicalTypeRoot.FLOAT)) {
            return value;
        }
        if (Double.isFinite(value) && Float.isInfinite((float) value)) {
            throw ExactNumbers.outOfRange(value, result);
        }
        return (float) value;
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return Signatures.aggregate(argument, DataTypes.of(Total.class).toDataType(types), result);
    }
}
