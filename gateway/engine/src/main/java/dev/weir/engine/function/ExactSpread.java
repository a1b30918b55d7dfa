package dev.weir.engine.function;

import dev.weir.engine.aggregate.AggregateSpec.Function;
import dev.weir.engine.aggregate.Spread;
import java.math.BigDecimal;
import org.apache.flink.api.common.typeutils.base.BigDecSerializer;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** A variance or standard deviation for Flink's own operators. Its sums are exact, so rows can be taken back. */
public final class ExactSpread extends AggregateFunction<Object, Row> {
    private static final long serialVersionUID = 1L;
    private static final int COUNT = 0;
    private static final int NOT_FINITE = 1;
    private static final int SUM = 2;
    private static final int SQUARES = 3;

    private final Function function;
    private final LogicalType argument;
    private final LogicalType result;

    ExactSpread(Function function, LogicalType argument, LogicalType result) {
        this.function = function;
        this.argument = argument;
        this.result = result;
    }

    @Override
    public Row createAccumulator() {
        return Row.of(0L, 0L, BigDecimal.ZERO, BigDecimal.ZERO);
    }

    public void accumulate(Row sums, @Nullable Object value) {
        add(sums, value, 1);
    }

    public void retract(Row sums, @Nullable Object value) {
        add(sums, value, -1);
    }

    private static void add(Row sums, @Nullable Object value, long rows) {
        if (value == null) {
            return;
        }
        sums.setField(COUNT, sums.<Long>getFieldAs(COUNT) + rows);
        boolean floating = value instanceof Double || value instanceof Float;
        if (floating && !Double.isFinite(((Number) value).doubleValue())) {
            sums.setField(NOT_FINITE, sums.<Long>getFieldAs(NOT_FINITE) + rows);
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
            return Spread.divisor(function, count) > 0 ? Double.NaN : null;
        }
        BigDecimal spread = Spread.of(function, count, sums.getFieldAs(SUM), sums.getFieldAs(SQUARES));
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
    public TypeInference getTypeInference(DataTypeFactory types) {
        DataType anySize = DataTypes.RAW(BigDecimal.class, BigDecSerializer.INSTANCE);
        return Signatures.aggregate(
                argument, DataTypes.ROW(DataTypes.BIGINT(), DataTypes.BIGINT(), anySize, anySize), result);
    }
}
