package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Builtin;
import dev.weir.engine.aggregate.AggregateSpec.Function;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * SUM and AVG of integers and decimals. The sum is a two's-complement number one word wider than its inputs, so it
 * can't overflow on the way, whatever the order of the rows; only the result is checked against its type.
 */
final class ExactSum implements Aggregator.Retractable {
    private final Builtin spec;
    private final int column;
    private final @Nullable LongForm form;
    private final int precision;
    private final int scale;
    private final int count;
    private final int lowest;
    private final int width;

    ExactSum(Builtin spec, LogicalType argument, int column, Layout layout) {
        this.spec = spec;
        this.column = column;
        form = LongForm.of(argument);
        precision = argument instanceof DecimalType decimal ? decimal.getPrecision() : 0;
        scale = argument instanceof DecimalType decimal ? decimal.getScale() : 0;
        width = form == null ? 3 : 2;
        count = layout.claimWords(1);
        lowest = layout.claimWords(width);
    }

    @Override
    public void add(Accumulators into, int group, RowData row, long time) {
        into.addToWord(group, count, 1);
        if (form != null) {
            long value = form.read(row, column);
            into.addToWord(group, lowest + 1, (value >> 63) + addCarrying(into, group, 0, value, 0));
        } else {
            BigInteger value =
                    row.getDecimal(column, precision, scale).toBigDecimal().unscaledValue();
            long carry = 0;
            for (int i = 0; i < width; i++) {
                carry = addCarrying(
                        into, group, i, value.shiftRight(Long.SIZE * i).longValue(), carry);
            }
        }
    }

    @Override
    public void merge(Accumulators into, int group, Accumulators from, int source) {
        into.addToWord(group, count, from.word(source, count));
        long carry = 0;
        for (int i = 0; i < width; i++) {
            carry = addCarrying(into, group, i, from.word(source, lowest + i), carry);
        }
    }

    @Override
    public void retract(Accumulators into, int group, Accumulators from, int source) {
        into.addToWord(group, count, -from.word(source, count));
        long carry = 1;
        for (int i = 0; i < width; i++) {
            carry = addCarrying(into, group, i, ~from.word(source, lowest + i), carry);
        }
    }

    /** Adds to one word of the sum, and gives the carry into the next. */
    private long addCarrying(Accumulators into, int group, int index, long value, long carry) {
        long before = into.word(group, lowest + index);
        long after = before + value + carry;
        into.setWord(group, lowest + index, after);
        return ((before & value) | ((before | value) & ~after)) >>> 63;
    }

    @Override
    public @Nullable Object result(Accumulators from, int group) {
        long values = from.word(group, count);
        if (values == 0 && spec.function() != Function.SUM0) {
            return null;
        }
        BigDecimal sum = sum(from, group);
        boolean average = spec.function() == Function.AVG;
        if (spec.resultType() instanceof DecimalType type) {
            BigDecimal value =
                    average ? sum.divide(BigDecimal.valueOf(values), type.getScale(), RoundingMode.HALF_UP) : sum;
            DecimalData fitted = DecimalData.fromBigDecimal(value, type.getPrecision(), type.getScale());
            if (fitted == null) {
                throw AggregateFaults.overflow(spec, value.toPlainString());
            }
            return fitted;
        }
        BigDecimal value = average ? sum.divide(BigDecimal.valueOf(values), 0, RoundingMode.DOWN) : sum;
        try {
            return switch (spec.resultType().getTypeRoot()) {
                case TINYINT -> Byte.valueOf(value.byteValueExact());
                case SMALLINT -> Short.valueOf(value.shortValueExact());
                case INTEGER -> Integer.valueOf(value.intValueExact());
                default -> Long.valueOf(value.longValueExact());
            };
        } catch (ArithmeticException e) {
            throw AggregateFaults.overflow(spec, value.toPlainString());
        }
    }

    private BigDecimal sum(Accumulators from, int group) {
        long low = from.word(group, lowest);
        if (from.word(group, lowest + 1) == low >> 63 && from.word(group, lowest + width - 1) == low >> 63) {
            return BigDecimal.valueOf(low, scale);
        }
        ByteBuffer bytes = ByteBuffer.allocate(width * Long.BYTES);
        for (int i = width - 1; i >= 0; i--) {
            bytes.putLong(from.word(group, lowest + i));
        }
        return new BigDecimal(new BigInteger(bytes.array()), scale);
    }
}
