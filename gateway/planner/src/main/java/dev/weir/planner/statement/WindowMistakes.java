package dev.weir.planner.statement;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.util.TimeUtils;

/** The wording for mistakes in a window function's call. */
final class WindowMistakes {
    private static final Set<String> FUNCTIONS = Set.of("TUMBLE", "HOP", "CUMULATE", "SESSION");

    private final SqlTokens tokens;

    WindowMistakes(SqlTokens tokens) {
        this.tokens = tokens;
    }

    WeirException noWatermark() {
        return atTimeColumn(new WeirException(ErrorCode.INVALID_WINDOW, "The window's time column has no watermark.")
                .withHint("Declare the stream with one: WATERMARK FOR ts AS ts - INTERVAL '30' SECOND."
                        + " A column loses its watermark when an expression changes it."));
    }

    WeirException notATime(String type) {
        return atTimeColumn(new WeirException(
                        ErrorCode.INVALID_WINDOW, "The window's time column is of type " + type + ", not a timestamp.")
                .withHint("Name the column that the stream's WATERMARK is for."));
    }

    /** @param small the name of the length that must divide the size, and {@code smallMillis} its value */
    WeirException notAMultiple(String function, long sizeMillis, String small, long smallMillis) {
        return new WeirException(
                        ErrorCode.INVALID_WINDOW,
                        "The " + function + " size (" + length(sizeMillis) + ") must be a multiple of its " + small
                                + " (" + length(smallMillis) + ").")
                .withHint(TableCallMistakes.usage(function))
                .near(function);
    }

    private static String length(long millis) {
        return TimeUtils.formatWithHighestUnit(Duration.ofMillis(millis));
    }

    WeirException wrongLength(String message, String hint) {
        return new WeirException(ErrorCode.INVALID_WINDOW, message)
                .withHint(hint)
                .near("INTERVAL");
    }

    /** Calcite takes a bare table or time column among the arguments for a column that it can't find. */
    Optional<WeirException> bareArgument(String name) {
        for (int i = 0; i < tokens.words().size(); i++) {
            String function = tokens.get(i).text().toUpperCase(Locale.ROOT);
            if (FUNCTIONS.contains(function) && tokens.get(i - 2).is("TABLE")) {
                int first = i + 2;
                int comma = tokens.firstOutsideParentheses(
                        first, at -> tokens.get(at).is(","));
                if (tokens.get(first).value().equals(name)
                        || tokens.get(comma + 1).value().equals(name)) {
                    return Optional.of(TableCallMistakes.wrongArguments(function));
                }
            }
        }
        return Optional.empty();
    }

    /** Calcite takes the {@code TABLE} argument of a function that it does not know for a subquery. */
    Optional<WeirException> unknownFunction() {
        for (int i = 0; i < tokens.words().size(); i++) {
            String name = tokens.get(i).value();
            if (tokens.get(i + 1).is("(")
                    && tokens.get(i + 2).is("TABLE")
                    && !tokens.get(i).is("TABLE")) {
                return Optional.of(tokens.get(i)
                        .blame(
                                TableCallMistakes.FUNCTIONS.contains(name.toUpperCase(Locale.ROOT))
                                        ? TableCallMistakes.wrongArguments(name.toUpperCase(Locale.ROOT))
                                        : new WeirException(
                                                        ErrorCode.UNDEFINED_FUNCTION,
                                                        "Flink SQL has no table function \"" + name + "\".")
                                                .withHint(Suggestions.didYouMean(name, TableCallMistakes.FUNCTIONS))));
            }
        }
        return Optional.empty();
    }

    /** The older form, {@code GROUP BY TUMBLE(ts, …)}, has no descriptor. */
    private WeirException atTimeColumn(WeirException error) {
        for (int i = 0; i < tokens.words().size(); i++) {
            boolean groupWindow = FUNCTIONS.contains(tokens.get(i).text().toUpperCase(Locale.ROOT))
                    && tokens.get(i + 3).is(",");
            if (tokens.get(i + 1).is("(") && (groupWindow || tokens.get(i).is("DESCRIPTOR"))) {
                // A stored query's places are dropped, and then the word is all that is left to go by.
                return tokens.get(i + 2)
                        .blame(error)
                        .near(groupWindow ? tokens.get(i).text() : "DESCRIPTOR");
            }
        }
        return error;
    }
}
