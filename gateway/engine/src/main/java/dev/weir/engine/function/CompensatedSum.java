package dev.weir.engine.function;

import dev.weir.engine.aggregate.AggregateSpec.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * {@code SUM} or {@code AVG} of FLOAT and DOUBLE for Flink's own operators. A row that is taken back must leave no
 * trace, so what rounding drops is kept, and NaN and the infinities are counted instead of added.
 */
public final class CompensatedSum extends TotalsFunction {
    private static final long serialVersionUID = 1L;

    // NaN counts as both infinities, which is what they add up to.
    private static final int COUNT = 0;
    private static final int ABOVE = 1;
    private static final int BELOW = 2;
    private static final int SUM = 3;
    private static final int DROPPED = 4;

    CompensatedSum(Function function, LogicalType argument, LogicalType result) {
        super(function, argument, result);
    }

    @Override
    public Row createAccumulator() {
        return Row.of(0L, 0L, 0L, 0.0, 0.0);
    }

    @Override
    void add(Row total, Object number, int rows) {
        double value = ((Number) number).doubleValue();
        count(total, COUNT, rows);
        if (!Double.isFinite(value)) {
            count(total, ABOVE, value < 0 ? 0 : rows);
            count(total, BELOW, value > 0 ? 0 : rows);
            return;
        }
        double before = total.<Double>getFieldAs(SUM);
        double change = rows * value;
        double sum = before + change;
        if (Double.isInfinite(sum)) {
            throw ExactNumbers.outOfRange(before + " + " + change, result);
        }
        double dropped = Math.abs(before) >= Math.abs(change) ? before - sum + change : change - sum + before;
        total.setField(DROPPED, total.<Double>getFieldAs(DROPPED) + dropped);
        total.setField(SUM, sum);
    }

    @Override
    public @Nullable Object getValue(Row total) {
        long count = total.<Long>getFieldAs(COUNT);
        if (count == 0) {
            return null;
        }
        double value = (total.<Double>getFieldAs(SUM) + total.<Double>getFieldAs(DROPPED))
                        / (function == Function.AVG ? count : 1)
                + (total.<Long>getFieldAs(ABOVE) > 0 ? Double.POSITIVE_INFINITY : 0)
                + (total.<Long>getFieldAs(BELOW) > 0 ? Double.NEGATIVE_INFINITY : 0);
        if (!result.is(LogicalTypeRoot.FLOAT)) {
            return value;
        }
        if (Double.isFinite(value) && Float.isInfinite((float) value)) {
            throw ExactNumbers.outOfRange(value, result);
        }
        return (float) value;
    }

    @Override
    DataType totalsType() {
        DataType whole = DataTypes.BIGINT();
        return DataTypes.ROW(whole, whole, whole, DataTypes.DOUBLE(), DataTypes.DOUBLE());
    }
}
