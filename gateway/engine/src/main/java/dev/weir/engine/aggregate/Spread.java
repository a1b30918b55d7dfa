package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Function;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** The formulas of variance and standard deviation. */
public final class Spread {
    /** Enough for the square of the widest decimal. */
    private static final MathContext DIGITS = new MathContext(80);

    private static final MathContext ROOT_DIGITS = new MathContext(42);

    private Spread() {}

    /** Null where there are too few values. The sums are exact, so nothing is lost by subtracting them. */
    public static @Nullable BigDecimal of(Function function, long count, BigDecimal sum, BigDecimal squares) {
        long divisor = divisor(function, count);
        if (divisor <= 0) {
            return null;
        }
        BigDecimal values = BigDecimal.valueOf(count);
        BigDecimal variance = squares.multiply(values)
                .subtract(sum.multiply(sum))
                .divide(values.multiply(BigDecimal.valueOf(divisor)), DIGITS);
        return takesRoot(function) ? variance.sqrt(ROOT_DIGITS) : variance;
    }

    public static long divisor(Function function, long count) {
        return function == Function.VAR_SAMP || function == Function.STDDEV_SAMP ? count - 1 : count;
    }

    static boolean takesRoot(Function function) {
        return function == Function.STDDEV_POP || function == Function.STDDEV_SAMP;
    }
}
