package dev.weir.engine.function;

import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** Compares doubles as PostgreSQL does: 0 equals -0, and NaN equals itself and is above every number. */
public final class FloatingComparison extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    /** Below, at or above zero. */
    public @Nullable Integer eval(@Nullable Double left, @Nullable Double right) {
        return left == null || right == null ? null : Double.compare(left + 0.0, right + 0.0);
    }
}
