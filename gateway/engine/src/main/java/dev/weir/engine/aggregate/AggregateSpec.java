package dev.weir.engine.aggregate;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import org.apache.flink.table.runtime.generated.GeneratedAggsHandleFunction;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** One aggregate of a query, as the planner hands it to the workers. */
public sealed interface AggregateSpec extends Serializable {
    int NO_FILTER = -1;

    /** The result column, for messages. */
    String name();

    /** The boolean input column that a row must pass, or {@link #NO_FILTER}. */
    int filter();

    LogicalType resultType();

    enum Function {
        COUNT,
        SUM,
        /** A sum that is 0, not NULL, over no values. */
        SUM0,
        AVG,
        MIN,
        MAX,
        FIRST_VALUE,
        LAST_VALUE,
        VAR_POP,
        VAR_SAMP,
        STDDEV_POP,
        STDDEV_SAMP;

        /** Enough for the square of the widest decimal. */
        private static final MathContext DIGITS = new MathContext(80);

        private static final MathContext ROOT_DIGITS = new MathContext(42);

        /** Whether it is a variance or a standard deviation. */
        public boolean isSpread() {
            return this == VAR_POP || this == VAR_SAMP || takesRoot();
        }

        boolean takesRoot() {
            return this == STDDEV_POP || this == STDDEV_SAMP;
        }

        /** What a spread of so many values is divided by. It is NULL unless this is above zero. */
        public long divisor(long count) {
            return this == VAR_SAMP || this == STDDEV_SAMP ? count - 1 : count;
        }

        /** A sum or an average of exact numbers. An average is rounded for a decimal, and cut off for an integer. */
        public @Nullable BigDecimal ofSum(long count, BigDecimal sum, LogicalType result) {
            if (count == 0 || this != AVG) {
                return count == 0 && this != SUM0 ? null : sum;
            }
            return result instanceof DecimalType type
                    ? sum.divide(BigDecimal.valueOf(count), type.getScale(), RoundingMode.HALF_UP)
                    : sum.divide(BigDecimal.valueOf(count), 0, RoundingMode.DOWN);
        }

        /** A spread. The sums are exact, so nothing is lost by subtracting them. */
        public @Nullable BigDecimal ofSquares(long count, BigDecimal sum, BigDecimal squares) {
            if (divisor(count) <= 0) {
                return null;
            }
            BigDecimal values = BigDecimal.valueOf(count);
            BigDecimal scaled = squares.multiply(values).subtract(sum.multiply(sum));
            BigDecimal variance = scaled.divide(values.multiply(BigDecimal.valueOf(divisor(count))), DIGITS);
            return takesRoot() ? variance.sqrt(ROOT_DIGITS) : variance;
        }
    }

    /** An aggregate that Weir computes itself. */
    record Builtin(
            String name,
            int filter,
            LogicalType resultType,
            Function function,
            List<Integer> arguments,
            boolean distinct)
            implements AggregateSpec {
        WeirException overflow(String value) {
            String type = resultType.copy(true).asSummaryString();
            boolean integer = resultType.is(LogicalTypeFamily.INTEGER_NUMERIC);
            return new WeirException(
                            ErrorCode.OUT_OF_RANGE, "Column \"" + name + "\" is out of range for " + type + ".")
                    .withDetail("Its value would be " + value + ".")
                    .withHint(
                            integer ? "Cast the aggregate's argument to a wider type, such as DECIMAL(38, 0)." : null);
        }
    }

    /**
     * Any other, computed by code that Flink generates.
     *
     * @param merges whether partial results can be merged in any order; if not, the rows are kept
     */
    record Generated(
            String name,
            int filter,
            LogicalType resultType,
            GeneratedAggsHandleFunction code,
            RowType accumulatorType,
            boolean merges)
            implements AggregateSpec {}
}
