package dev.weir.engine.function;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Arithmetic or a cast with an exact result, for which an overflow is an error. */
public final class ExactOperation extends CallFunction {
    private static final long serialVersionUID = 1L;
    private static final MathContext DIVISION = new MathContext(DecimalType.MAX_PRECISION, RoundingMode.HALF_UP);

    public enum Kind {
        CAST,
        ABS,
        PLUS,
        MINUS,
        TIMES,
        DIVIDE
    }

    private final Kind kind;

    public ExactOperation(Kind kind, List<LogicalType> operands, LogicalType result) {
        super(operands, result);
        this.kind = kind;
    }

    public @Nullable Object eval(@Nullable Object value) {
        if (kind == Kind.ABS && value instanceof Number whole) {
            return whole.longValue() >= 0
                    ? value
                    : ExactNumbers.fit(ExactNumbers.decimal(value).negate(), result);
        }
        if (value instanceof Double || value instanceof Float) {
            double approximate = ((Number) value).doubleValue();
            if (!Double.isFinite(approximate)) {
                throw ExactNumbers.outOfRange(value, result);
            }
            return ExactNumbers.fit(BigDecimal.valueOf(approximate), result);
        }
        if (value instanceof Number whole && !(result instanceof DecimalType)) {
            return ExactNumbers.fit(whole.longValue(), result);
        }
        return value == null ? null : ExactNumbers.fit(ExactNumbers.decimal(value), result);
    }

    public @Nullable Object eval(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return null;
        }
        if (left instanceof Number a && right instanceof Number b) {
            try {
                return ExactNumbers.fit(ofWholeNumbers(a.longValue(), b.longValue()), result);
            } catch (ArithmeticException overflow) {
                // Worked out again below, for the message to show.
            }
        }
        return ExactNumbers.fit(ofDecimals(ExactNumbers.decimal(left), ExactNumbers.decimal(right)), result);
    }

    private long ofWholeNumbers(long a, long b) {
        return switch (kind) {
            case PLUS -> Math.addExact(a, b);
            case MINUS -> Math.subtractExact(a, b);
            case TIMES -> Math.multiplyExact(a, b);
            case DIVIDE -> b == -1 ? Math.negateExact(a) : a / b;
            case CAST, ABS -> throw new IllegalStateException(kind + " has one operand");
        };
    }

    private BigDecimal ofDecimals(BigDecimal a, BigDecimal b) {
        return switch (kind) {
            case PLUS -> a.add(b);
            case MINUS -> a.subtract(b);
            case TIMES -> a.multiply(b);
            case DIVIDE -> a.divide(b, DIVISION);
            case CAST, ABS -> throw new IllegalStateException(kind + " has one operand");
        };
    }
}
