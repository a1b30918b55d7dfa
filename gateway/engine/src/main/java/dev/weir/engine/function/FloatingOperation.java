package dev.weir.engine.function;

import dev.weir.engine.function.ExactOperation.Kind;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Arithmetic on FLOAT or DOUBLE that fails, as PostgreSQL's does, on a division by zero or a result out of range. */
public final class FloatingOperation extends CallFunction {
    private static final long serialVersionUID = 1L;

    private final Kind kind;

    private final boolean single;

    public FloatingOperation(Kind kind, List<LogicalType> operands, LogicalType result) {
        super(operands, result);
        this.kind = kind;
        single = result.is(LogicalTypeRoot.FLOAT);
    }

    public @Nullable Object eval(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return null;
        }
        double a = ((Number) left).doubleValue();
        double b = ((Number) right).doubleValue();
        double exact = switch (kind) {
            case PLUS -> a + b;
            case MINUS -> a - b;
            case TIMES -> a * b;
            case DIVIDE -> a / b;
            default -> throw new IllegalStateException(kind + " has one operand");
        };
        double value = single ? (float) exact : exact;
        if (value == 0 || !Double.isFinite(value)) {
            check(a, b, value);
        }
        return single ? (Object) (float) value : (Object) value;
    }

    private void check(double a, double b, double value) {
        if (kind == Kind.DIVIDE && b == 0 && !Double.isNaN(a)) {
            throw new ArithmeticException("division by zero");
        }
        boolean vanished = value == 0 && a != 0 && b != 0 && (kind == Kind.TIMES || kind == Kind.DIVIDE);
        if ((vanished || Double.isInfinite(value)) && Double.isFinite(a) && Double.isFinite(b)) {
            throw ExactNumbers.beyond(result);
        }
    }
}
