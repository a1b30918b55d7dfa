package dev.weir.engine.function;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** {@code SUM} or {@code AVG} of exact numbers for Flink's own operators, for which an overflow is an error. */
public final class ExactSumFunction extends AggregateFunction<Object, Row> {
    private static final long serialVersionUID = 1L;
    private static final int TOTAL = 0;
    private static final int COUNT = 1;

    public enum Kind {
        SUM,
        /** Zero rather than NULL over no rows. */
        SUM0,
        AVG
    }

    private final Kind kind;
    private final LogicalType argument;
    private final LogicalType result;
    private final DecimalType totalType;

    public ExactSumFunction(Kind kind, LogicalType argument, LogicalType result) {
        this.kind = kind;
        this.argument = argument;
        this.result = result;
        this.totalType = new DecimalType(DecimalType.MAX_PRECISION, LogicalTypeChecks.getScale(argument));
    }

    @Override
    public Row createAccumulator() {
        return Row.of(BigDecimal.ZERO, 0L);
    }

    public void accumulate(Row sum, @Nullable Object value) {
        if (value != null) {
            add(sum, ExactNumbers.decimal(value), 1);
        }
    }

    public void retract(Row sum, @Nullable Object value) {
        if (value != null) {
            add(sum, ExactNumbers.decimal(value).negate(), -1);
        }
    }

    private void add(Row sum, BigDecimal value, long rows) {
        BigDecimal total = sum.<BigDecimal>getFieldAs(TOTAL).add(value);
        if (total.precision() > totalType.getPrecision()) {
            throw ExactNumbers.outOfRange(total.toPlainString(), totalType);
        }
        sum.setField(TOTAL, total);
        sum.setField(COUNT, sum.<Long>getFieldAs(COUNT) + rows);
    }

    @Override
    public @Nullable Object getValue(Row sum) {
        BigDecimal total = sum.getFieldAs(TOTAL);
        long count = sum.<Long>getFieldAs(COUNT);
        if (count == 0 && kind != Kind.SUM0) {
            return null;
        }
        if (kind == Kind.AVG) {
            RoundingMode rounding = result instanceof DecimalType ? RoundingMode.HALF_UP : RoundingMode.DOWN;
            total = total.divide(BigDecimal.valueOf(count), LogicalTypeChecks.getScale(result), rounding);
        }
        return ExactNumbers.fit(total, result);
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return Signatures.aggregate(argument, DataTypes.ROW(DataTypes.of(totalType), DataTypes.BIGINT()), result);
    }
}
