package dev.weir.engine.function;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * {@code SUM} or {@code AVG} of FLOAT and DOUBLE for Flink's own operators. A row that is taken back must leave no
 * trace, so what rounding drops is kept, and NaN and the infinities are counted instead of added.
 */
public final class CompensatedSum extends AggregateFunction<Object, Row> {
    private static final long serialVersionUID = 1L;

    // The accumulator is a row, since Flink would store a class's name. NaN counts as both infinities, their sum.
    private static final int COUNT = 0;
    private static final int ABOVE = 1;
    private static final int BELOW = 2;
    private static final int SUM = 3;
    private static final int DROPPED = 4;

    private final boolean average;
    private final LogicalType argument;
    private final LogicalType result;

    CompensatedSum(boolean average, LogicalType argument, LogicalType result) {
        this.average = average;
        this.argument = argument;
        this.result = result;
    }

    @Override
    public Row createAccumulator() {
        return Row.of(0L, 0L, 0L, 0.0, 0.0);
    }

    public void accumulate(Row total, @Nullable Object value) {
        if (value != null) {
            add(total, ((Number) value).doubleValue(), 1);
        }
    }

    public void retract(Row total, @Nullable Object value) {
        if (value != null) {
            add(total, ((Number) value).doubleValue(), -1);
        }
    }

    private void add(Row total, double value, int rows) {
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

    private static void count(Row total, int field, int rows) {
        total.setField(field, total.<Long>getFieldAs(field) + rows);
    }

    @Override
    public @Nullable Object getValue(Row total) {
        long count = total.<Long>getFieldAs(COUNT);
        if (count == 0) {
            return null;
        }
        double value = (total.<Double>getFieldAs(SUM) + total.<Double>getFieldAs(DROPPED)) / (average ? count : 1)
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
    public TypeInference getTypeInference(DataTypeFactory types) {
        DataType whole = DataTypes.BIGINT();
        return Signatures.aggregate(
                argument, DataTypes.ROW(whole, whole, whole, DataTypes.DOUBLE(), DataTypes.DOUBLE()), result);
    }
}
