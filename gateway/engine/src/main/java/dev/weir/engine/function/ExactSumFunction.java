package dev.weir.engine.function;

import dev.weir.engine.aggregate.AggregateSpec.Function;
import java.math.BigDecimal;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** {@code SUM} or {@code AVG} of exact numbers for Flink's own operators, for which an overflow is an error. */
public final class ExactSumFunction extends TotalsFunction {
    private static final long serialVersionUID = 1L;
    private static final int TOTAL = 0;
    private static final int COUNT = 1;

    private final DecimalType totalType;

    public ExactSumFunction(Function function, LogicalType argument, LogicalType result) {
        super(function, argument, result);
        this.totalType = new DecimalType(DecimalType.MAX_PRECISION, LogicalTypeChecks.getScale(argument));
    }

    @Override
    public Row createAccumulator() {
        return Row.of(BigDecimal.ZERO, 0L);
    }

    @Override
    void add(Row sum, Object value, int rows) {
        BigDecimal exact = ExactNumbers.decimal(value);
        BigDecimal total = sum.<BigDecimal>getFieldAs(TOTAL).add(rows < 0 ? exact.negate() : exact);
        if (total.precision() > totalType.getPrecision()) {
            throw ExactNumbers.outOfRange(total.toPlainString(), totalType);
        }
        sum.setField(TOTAL, total);
        count(sum, COUNT, rows);
    }

    @Override
    public @Nullable Object getValue(Row sum) {
        BigDecimal value = function.ofSum(sum.<Long>getFieldAs(COUNT), sum.getFieldAs(TOTAL), result);
        return value == null ? null : ExactNumbers.fit(value, result);
    }

    @Override
    DataType totalsType() {
        return DataTypes.ROW(DataTypes.of(totalType), DataTypes.BIGINT());
    }
}
