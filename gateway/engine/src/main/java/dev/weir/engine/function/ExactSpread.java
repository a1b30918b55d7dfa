package dev.weir.engine.function;

import dev.weir.engine.aggregate.AggregateSpec.Function;
import java.math.BigDecimal;
import org.apache.flink.api.common.typeutils.base.BigDecSerializer;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** A variance or standard deviation for Flink's own operators. Its sums are exact, so rows can be taken back. */
public final class ExactSpread extends TotalsFunction {
    private static final long serialVersionUID = 1L;
    private static final int COUNT = 0;
    private static final int NOT_FINITE = 1;
    private static final int SUM = 2;
    private static final int SQUARES = 3;

    ExactSpread(Function function, LogicalType argument, LogicalType result) {
        super(function, argument, result);
    }

    @Override
    public Row createAccumulator() {
        return Row.of(0L, 0L, BigDecimal.ZERO, BigDecimal.ZERO);
    }

    @Override
    void add(Row sums, Object value, int rows) {
        count(sums, COUNT, rows);
        boolean floating = value instanceof Double || value instanceof Float;
        if (floating && !Double.isFinite(((Number) value).doubleValue())) {
            count(sums, NOT_FINITE, rows);
            return;
        }
        BigDecimal exact = floating ? new BigDecimal(((Number) value).doubleValue()) : ExactNumbers.decimal(value);
        BigDecimal signed = rows < 0 ? exact.negate() : exact;
        sums.setField(SUM, sums.<BigDecimal>getFieldAs(SUM).add(signed));
        sums.setField(SQUARES, sums.<BigDecimal>getFieldAs(SQUARES).add(signed.multiply(exact)));
    }

    @Override
    public @Nullable Object getValue(Row sums) {
        long count = sums.<Long>getFieldAs(COUNT);
        if (sums.<Long>getFieldAs(NOT_FINITE) > 0) {
            return function.divisor(count) > 0 ? Double.NaN : null;
        }
        BigDecimal spread = function.ofSquares(count, sums.getFieldAs(SUM), sums.getFieldAs(SQUARES));
        if (spread == null) {
            return null;
        }
        if (result instanceof DecimalType) {
            return ExactNumbers.fit(spread, result);
        }
        if (Double.isInfinite(spread.doubleValue())) {
            throw ExactNumbers.outOfRange(spread, result);
        }
        return spread.doubleValue();
    }

    @Override
    DataType totalsType() {
        DataType anySize = DataTypes.RAW(BigDecimal.class, BigDecSerializer.INSTANCE);
        return DataTypes.ROW(DataTypes.BIGINT(), DataTypes.BIGINT(), anySize, anySize);
    }
}
