package dev.weir.engine.operator.window;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.time.Firing;
import java.time.Duration;
import java.util.Locale;
import org.apache.flink.util.TimeUtils;

/** Refuses windows that make no sense, or that would put each row in too many of them. */
final class WindowLimits {
    /** A day in steps of a second fits. */
    static final long WINDOWS_PER_ROW = 100_000;

    /** Where each window has its own state. A day in steps of a minute fits. */
    static final long UNSHARED_WINDOWS_PER_ROW = 2_000;

    private WindowLimits() {}

    static void check(WindowShape shape, Firing firing) {
        boolean panes = firing.panes() != Firing.Panes.LATEST;
        boolean unshared = panes || firing.firesEarly();
        if (shape instanceof WindowShape.Tumble tumble) {
            requirePositive("TUMBLE size", tumble.size());
        } else if (shape instanceof WindowShape.Hop hop) {
            checkSteps("HOP", hop.size(), "slide", hop.slide(), unshared);
        } else if (shape instanceof WindowShape.Cumulate cumulate) {
            checkSteps("CUMULATE", cumulate.size(), "step", cumulate.step(), unshared);
        } else if (shape instanceof WindowShape.Session session) {
            requirePositive("SESSION gap", session.gap());
            if (panes) {
                throw new WeirException(ErrorCode.INVALID_OPTION, "Sessions can't be kept as panes.")
                        .withDetail("A session's start can move, so its firings have no key in common.");
            }
        }
    }

    private static void checkSteps(String kind, long size, String stepName, long step, boolean unshared) {
        requirePositive(kind + " size", size);
        requirePositive(kind + " " + stepName, step);
        if (size % step != 0) {
            throw new WeirException(
                            ErrorCode.INVALID_WINDOW,
                            "The %s size (%s) must be a multiple of its %s (%s)."
                                    .formatted(kind, describe(size), stepName, describe(step)))
                    .withHint(size < step ? "The " + stepName + " comes first, then the size." : null)
                    .near(kind);
        }
        long limit = unshared ? UNSHARED_WINDOWS_PER_ROW : WINDOWS_PER_ROW;
        if (size / step > limit) {
            throw new WeirException(
                            ErrorCode.LIMIT_EXCEEDED,
                            String.format(
                                    Locale.ROOT,
                                    "This %s puts a row in up to %,d windows, and the limit is %,d%s.",
                                    kind,
                                    size / step,
                                    limit,
                                    unshared ? " with early firing or panes" : ""))
                    .withHint("Use a longer " + stepName + " or a shorter size.")
                    .near(kind);
        }
    }

    private static void requirePositive(String what, long millis) {
        if (millis <= 0) {
            throw new WeirException(ErrorCode.INVALID_WINDOW, "The " + what + " must be longer than zero.");
        }
    }

    private static String describe(long millis) {
        return TimeUtils.formatWithHighestUnit(Duration.ofMillis(millis));
    }
}
