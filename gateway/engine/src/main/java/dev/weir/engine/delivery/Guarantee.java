package dev.weir.engine.delivery;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.Locale;
import java.util.Map;

/** The option that says whether a crash may repeat rows. */
public final class Guarantee {
    public static final String OPTION = "sink.delivery-guarantee";

    /** Ends the hint of a target that can't deliver exactly once. */
    public static final String OR_ACCEPT_REPEATS =
            "set '" + OPTION + "' = 'at-least-once' on the table, if a crash may repeat rows.";

    private Guarantee() {}

    /** Flink's 'none' is at least once too, since rows are delivered from a checkpoint. */
    public static boolean isExactlyOnce(Map<String, String> options) {
        String value = options.getOrDefault(OPTION, "exactly-once");
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "exactly-once" -> true;
            case "at-least-once", "none" -> false;
            default ->
                throw new WeirException(
                                ErrorCode.INVALID_OPTION, "'" + value + "' is not a valid value for '" + OPTION + "'.")
                        .withHint("Use 'exactly-once' or 'at-least-once'.")
                        .near(OPTION);
        };
    }
}
