package dev.weir.planner.table;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.time.Firing;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.util.TimeUtils;

/** Reads the options that say when windows are written. */
public final class FiringOptions {
    public static final String ALLOWED_LATENESS = "allowed-lateness";
    public static final String EARLY_FIRE = "early-fire";
    public static final String PANES = "panes";
    public static final Set<String> KEYS = Set.of(ALLOWED_LATENESS, EARLY_FIRE, PANES);

    private static final Pattern ROW_COUNT = Pattern.compile("(\\d{1,18})\\s*rows?", Pattern.CASE_INSENSITIVE);
    private static final Duration LONGEST = Duration.ofDays(100 * 365);

    private FiringOptions() {}

    /** The firing as it was asked for, with results corrected in place. */
    public static Firing read(Map<String, String> options) {
        long lateness = millis(ALLOWED_LATENESS, options.getOrDefault(ALLOWED_LATENESS, "0"), "'30 s' or '1 min'");
        Firing.Panes panes = panes(options.getOrDefault(PANES, "latest"));
        String early = options.get(EARLY_FIRE);
        if (early == null) {
            return new Firing(lateness, 0, 0, 0, panes);
        }
        String examples = "'10 s' or '100 rows'";
        Matcher rows = ROW_COUNT.matcher(early.strip());
        Firing firing = rows.matches()
                ? new Firing(lateness, 0, 0, Long.parseLong(rows.group(1)), panes)
                : new Firing(lateness, 0, millis(EARLY_FIRE, early, examples), 0, panes);
        if (!firing.firesEarly()) {
            throw invalid(EARLY_FIRE, early, examples);
        }
        return firing;
    }

    private static long millis(String key, String value, String examples) {
        Duration duration;
        try {
            duration = TimeUtils.parseDuration(value);
        } catch (IllegalArgumentException e) {
            throw invalid(key, value, examples);
        }
        if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
            throw invalid(key, value, examples + ", up to 100 years");
        }
        return duration.toMillis();
    }

    private static Firing.Panes panes(String value) {
        try {
            return Firing.Panes.valueOf(value.strip().toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw invalid(PANES, value, "'latest', 'accumulating' or 'discarding'");
        }
    }

    private static WeirException invalid(String key, String value, String examples) {
        return new WeirException(ErrorCode.INVALID_OPTION, "'" + value + "' is not a valid value for '" + key + "'.")
                .withHint("Use a value such as " + examples + ".")
                .near(key);
    }
}
