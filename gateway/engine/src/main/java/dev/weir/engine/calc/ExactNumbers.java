package dev.weir.engine.calc;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;

/** Puts numbers into SQL's exact types, failing where Flink would wrap them or give NULL. */
final class ExactNumbers {
    private ExactNumbers() {}

    static Object fit(long value, LogicalType type) {
        Number narrowed = switch (type.getTypeRoot()) {
            case TINYINT -> (Number) (byte) value;
            case SMALLINT -> (Number) (short) value;
            case INTEGER -> (Number) (int) value;
            default -> (Number) value;
        };
        if (narrowed.longValue() != value) {
            throw outOfRange(value, type);
        }
        return narrowed;
    }

    /** A fraction is rounded for a decimal and cut off for an integer, as Flink's {@code CAST} does. */
    static Object fit(BigDecimal value, LogicalType type) {
        if (type instanceof DecimalType decimal) {
            DecimalData fitted = DecimalData.fromBigDecimal(value, decimal.getPrecision(), decimal.getScale());
            if (fitted == null) {
                throw outOfRange(value.toPlainString(), type);
            }
            return fitted;
        }
        BigInteger whole = value.toBigInteger();
        if (whole.bitLength() >= Long.SIZE) {
            throw outOfRange(whole, type);
        }
        return fit(whole.longValue(), type);
    }

    static BigDecimal decimal(Object number) {
        return number instanceof DecimalData decimal
                ? decimal.toBigDecimal()
                : BigDecimal.valueOf(((Number) number).longValue());
    }

    static WeirException outOfRange(Object value, LogicalType type) {
        return new WeirException(
                        ErrorCode.OUT_OF_RANGE,
                        "The value " + value + " is out of range for "
                                + type.copy(true).asSummaryString() + ".")
                .withHint("Cast the numbers to a wider type first.");
    }
}
