package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Builtin;
import dev.weir.engine.state.LongForm;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * SUM, AVG, variance and standard deviation of integers and decimals. Each total is one word wider than what is added
 * to it, so it can't overflow on the way, whatever the order of the rows; only the result is checked against its type.
 */
final class ExactSum implements Aggregator.Retractable {
    private final Builtin spec;
    private final int column;
    private final @Nullable LongForm form;
    private final int precision;
    private final int scale;
    private final int count;
    private final WideInteger sum;
    private final @Nullable WideInteger squares;

    ExactSum(Builtin spec, LogicalType argument, int column, AccumulatorLayout layout) {
        this.spec = spec;
        this.column = column;
        form = LongForm.of(argument);
        precision = argument instanceof DecimalType decimal ? decimal.getPrecision() : 0;
        scale = argument instanceof DecimalType decimal ? decimal.getScale() : 0;
        int words = form == null ? 2 : 1;
        count = layout.claimWords(1);
        sum = new WideInteger(words + 1, layout);
        squares = spec.function().isSpread() ? new WideInteger(2 * words + 1, layout) : null;
    }

    @Override
    public void add(Accumulators into, int group, RowData row, long time) {
        into.addToWord(group, count, 1);
        if (form != null) {
            long value = form.read(row, column);
            sum.add(into, group, value);
            if (squares != null) {
                squares.addSquare(into, group, value);
            }
        } else {
            BigInteger value =
                    row.getDecimal(column, precision, scale).toBigDecimal().unscaledValue();
            sum.add(into, group, value);
            if (squares != null) {
                squares.add(into, group, value.multiply(value));
            }
        }
    }

    @Override
    public void merge(Accumulators into, int group, Accumulators from, int source) {
        combine(into, group, from, source, 1);
    }

    @Override
    public void retract(Accumulators into, int group, Accumulators from, int source) {
        combine(into, group, from, source, -1);
    }

    private void combine(Accumulators into, int group, Accumulators from, int source, int sign) {
        into.addToWord(group, count, sign * from.word(source, count));
        sum.merge(into, group, from, source, sign);
        if (squares != null) {
            squares.merge(into, group, from, source, sign);
        }
    }

    @Override
    public @Nullable Object result(Accumulators from, int group) {
        long values = from.word(group, count);
        BigDecimal total = sum.read(from, group, scale);
        BigDecimal value = squares == null
                ? spec.function().ofSum(values, total, spec.resultType())
                : spec.function().ofSquares(values, total, squares.read(from, group, 2 * scale));
        return value == null ? null : fit(value);
    }

    private Object fit(BigDecimal value) {
        if (spec.resultType() instanceof DecimalType type) {
            DecimalData fitted = DecimalData.fromBigDecimal(value, type.getPrecision(), type.getScale());
            if (fitted == null) {
                throw spec.overflow(value.toPlainString());
            }
            return fitted;
        }
        try {
            return switch (spec.resultType().getTypeRoot()) {
                case TINYINT -> Byte.valueOf(value.byteValueExact());
                case SMALLINT -> Short.valueOf(value.shortValueExact());
                case INTEGER -> Integer.valueOf(value.intValueExact());
                case DOUBLE -> Double.valueOf(value.doubleValue());
                default -> Long.valueOf(value.longValueExact());
            };
        } catch (ArithmeticException e) {
            throw spec.overflow(value.toPlainString());
        }
    }
}
