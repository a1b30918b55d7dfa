package dev.weir.planner;

import dev.weir.engine.time.Firing;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.flink.util.TimeUtils;

/** Says in words what Weir decided about a job, to go above its plan. */
final class Explanation {
    private Explanation() {}

    static String of(PlannedJob job) {
        return "Input: " + (job.isLive() ? "live" : "read once") + "\n" + key(job.shape()) + lateness(job.firing());
    }

    private static String key(ResultShape shape) {
        List<Integer> key = shape.key();
        if (key == null) {
            return "";
        }
        String names = key.stream()
                .map(column -> shape.columns().getFieldNames().get(column).toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
        return "Key: " + (key.isEmpty() ? "none, as there is one row" : names) + "\n";
    }

    private static String lateness(Firing firing) {
        if (firing.lateness() == 0) {
            return "";
        }
        String length = TimeUtils.formatWithHighestUnit(Duration.ofMillis(firing.lateness()));
        return firing.holdBack() == 0
                ? "Lateness: results are corrected for " + length + "\n"
                : "Lateness: results wait " + length + " for late rows\n";
    }
}
