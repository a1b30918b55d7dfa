package dev.weir.engine.scalar;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.function.ExactNumbers;
import dev.weir.engine.scalar.Scalar.Body;
import dev.weir.engine.scalar.Scalar.Call;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Collectors;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Functions of numbers that fail where Flink's would give NaN, an infinity, NULL or a wrapped value. */
public final class NumberFunctions {
    /** More places, before or after the point, than any number has. */
    private static final int MAX_PLACES = 400;

    private static final Map<String, DoubleBinaryOperator> MATH = Map.ofEntries(
            Map.entry("SQRT", (x, y) -> Math.sqrt(x)),
            Map.entry("LN", (x, y) -> log(x)),
            Map.entry("LOG10", (x, y) -> x == 0 ? Double.NaN : Math.log10(x)),
            Map.entry("LOG2", (x, y) -> log(x) / Math.log(2)),
            Map.entry("LOG", (x, y) -> x == 1 ? Double.NaN : log(y) / log(x)),
            Map.entry("EXP", (x, y) -> inRange(Math.exp(x), x, 0)),
            Map.entry("POWER", NumberFunctions::power),
            Map.entry("SIN", (x, y) -> Math.sin(x)),
            Map.entry("COS", (x, y) -> Math.cos(x)),
            Map.entry("TAN", (x, y) -> Math.tan(x)),
            Map.entry("COT", (x, y) -> 1 / Math.tan(x)),
            Map.entry("ASIN", (x, y) -> Math.asin(x)),
            Map.entry("ACOS", (x, y) -> Math.acos(x)));

    private NumberFunctions() {}

    public static boolean isMath(String name) {
        return MATH.containsKey(name);
    }

    static Body math(Call call) {
        DoubleBinaryOperator function = Objects.requireNonNull(MATH.get(call.variant()));
        return arguments -> {
            double x = approximate(arguments[0]);
            double y = approximate(arguments[arguments.length - 1]);
            double result = function.applyAsDouble(x, y);
            if (Double.isNaN(result) && !Double.isNaN(x) && !Double.isNaN(y)) {
                String shown = Arrays.stream(arguments).map(String::valueOf).collect(Collectors.joining(", "));
                throw new WeirException(ErrorCode.INVALID_VALUE, call.variant() + "(" + shown + ") is undefined.");
            }
            return result;
        };
    }

    private static double log(double x) {
        return x == 0 ? Double.NaN : Math.log(x);
    }

    private static double power(double x, double y) {
        if (x == 1 || (x == -1 && Double.isInfinite(y))) {
            return 1;
        }
        if ((x == 0 && y < 0) || (x < 0 && Math.floor(y) != y)) {
            return Double.NaN;
        }
        return x == 0 ? Math.pow(x, y) : inRange(Math.pow(x, y), x, y);
    }

    /** For functions that are never zero or infinite at finite arguments. */
    private static double inRange(double result, double x, double y) {
        if ((result == 0 || Double.isInfinite(result)) && Double.isFinite(x) && Double.isFinite(y)) {
            throw ExactNumbers.beyond(new DoubleType());
        }
        return result;
    }

    static Body sign(Call call) {
        return arguments -> {
            double value = approximate(arguments[0]);
            return fit(BigDecimal.valueOf(value > 0 ? 1 : value < 0 ? -1 : 0), call.result());
        };
    }

    static Body unsignedZero(Call call) {
        return arguments -> fit(approximate(arguments[0]) + 0.0, call.result());
    }

    static Body toPlaces(Call call, RoundingMode mode) {
        boolean floating = call.operands().get(0).is(LogicalTypeFamily.APPROXIMATE_NUMERIC);
        return arguments -> {
            if (floating && !Double.isFinite(approximate(arguments[0]))) {
                return arguments[0];
            }
            if (floating && arguments.length == 1) {
                double value = approximate(arguments[0]);
                return fit(mode == RoundingMode.DOWN ? value - value % 1 : Math.rint(value), call.result());
            }
            long places = arguments.length == 1 ? 0 : ((Number) arguments[1]).longValue();
            int bounded = (int) Math.max(-MAX_PLACES, Math.min(MAX_PLACES, places));
            return fit(decimal(arguments[0]).setScale(bounded, mode), call.result());
        };
    }

    /** @param sign 1 for the greatest, and -1 for the least. Java too puts NaN above every number. */
    @SuppressWarnings("unchecked")
    static Body extreme(int sign) {
        return arguments -> {
            Object best = null;
            for (Object value : arguments) {
                if (value != null && (best == null || sign * ((Comparable<Object>) value).compareTo(best) > 0)) {
                    best = value;
                }
            }
            return best;
        };
    }

    private static Object fit(BigDecimal value, LogicalType type) {
        return type.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)
                ? fit(value.doubleValue(), type)
                : ExactNumbers.fit(value, type);
    }

    private static Object fit(double value, LogicalType type) {
        return type.is(LogicalTypeRoot.FLOAT) ? (Object) (float) value : (Object) value;
    }

    /** A double is taken as it is printed. */
    static BigDecimal decimal(Object number) {
        if (!(number instanceof Double || number instanceof Float)) {
            return ExactNumbers.decimal(number);
        }
        if (!Double.isFinite(approximate(number))) {
            throw new WeirException(ErrorCode.OUT_OF_RANGE, "The value " + number + " is not a finite number.");
        }
        return new BigDecimal(number.toString());
    }

    private static double approximate(Object number) {
        return number instanceof DecimalData decimal
                ? decimal.toBigDecimal().doubleValue()
                : ((Number) number).doubleValue();
    }
}
