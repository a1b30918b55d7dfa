package dev.weir.engine.operator.window.shape;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.time.Firing;
import java.time.Duration;
import java.util.Locale;
import org.apache.flink.util.TimeUtils;

/** Refuses windows that make no sense, or that would put each row in too many of them. */
final class WindowLimits {
    /** A day in steps of a second fits. */
    private static final long WINDOWS_PER_ROW = 100_000;

    /** Where each window has its own state. A day in steps of a minute fits. */
    private static final long UNSHARED_WINDOWS_PER_ROW = 2_000;

    private WindowLimits() {}

    static void requirePositive(String function, String name, long millis) {
        if (millis <= 0) {
            throw new WeirException(
                            ErrorCode.INVALID_WINDOW, "The " + function + " " + name + " must be longer than zero.")
                    .near(function);
        }
    }

    static void requireMultiple(String function, long size, String stepName, long step) {
        requirePositive(function, "size", size);
        requirePositive(function, stepName, step);
        if (size % step != 0) {
            throw new WeirException(
                            ErrorCode.INVALID_WINDOW,
                            "The %s size (%s) must be a multiple of its %s (%s)."
                                    .formatted(function, describe(size), stepName, describe(step)))
                    .withHint(size < step ? "The " + stepName + " comes first, then the size." : null)
                    .near(function);
        }
    }

    static void requireFewPerRow(String function, String stepName, long windows, Firing firing) {
        long limit = firing.countsByWindow() ? UNSHARED_WINDOWS_PER_ROW : WINDOWS_PER_ROW;
        if (windows > limit) {
            String message = String.format(
                    Locale.ROOT,
                    "This %s puts a row in up to %,d windows, and the limit is %,d",
                    function,
                    windows,
                    limit);
            throw new WeirException(
                            ErrorCode.LIMIT_EXCEEDED,
                            message + (firing.countsByWindow() ? " with early firing or panes." : "."))
                    .withHint("Use a longer " + stepName + " or a shorter size.")
                    .near(function);
        }
    }

    private static String describe(long millis) {
        return TimeUtils.formatWithHighestUnit(Duration.ofMillis(millis));
    }
}
