package dev.weir.engine.function;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Puts numbers into SQL's exact types, failing where Flink would wrap them or give NULL. */
public final class ExactNumbers {
    private ExactNumbers() {}

    public static Object fit(long value, LogicalType type) {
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
    public static Object fit(BigDecimal value, LogicalType type) {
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

    /** Whether some number of one type has no equal in an exact type, or needs a check to be sure. */
    public static boolean mayNotFit(LogicalType from, LogicalType to) {
        if (!from.is(LogicalTypeFamily.EXACT_NUMERIC)) {
            return true;
        }
        int fromScale = LogicalTypeChecks.getScale(from);
        int toScale = LogicalTypeChecks.getScale(to);
        int spareDigits =
                (LogicalTypeChecks.getPrecision(to) - toScale) - (LogicalTypeChecks.getPrecision(from) - fromScale);
        // An integer type does not fill its last digit.
        boolean needsSpare = from instanceof DecimalType && !(to instanceof DecimalType);
        return toScale < fromScale || spareDigits < (needsSpare ? 1 : 0);
    }

    public static WeirException beyond(LogicalType type) {
        return new WeirException(
                ErrorCode.OUT_OF_RANGE,
                "The result is too large or too near zero for "
                        + type.copy(true).asSummaryString() + ".");
    }

    public static BigDecimal decimal(Object number) {
        return number instanceof DecimalData decimal
                ? decimal.toBigDecimal()
                : BigDecimal.valueOf(((Number) number).longValue());
    }

    public static WeirException outOfRange(Object value, LogicalType type) {
        return new WeirException(
                        ErrorCode.OUT_OF_RANGE,
                        "The value " + value + " is out of range for "
                                + type.copy(true).asSummaryString() + ".")
                .withHint("Cast the numbers to a wider type first.");
    }
}
