package dev.weir.server.job.history;

import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.sink.TableLayout;
import dev.weir.planner.ResultShape;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;

/** Where the windows of a result's rows start and end, mostly as SQL over a row of the given alias. */
public record WindowBounds(TableLayout layout, ResultShape.Windows windows) {
    /** Whether the selected columns tell where each window lies. */
    static boolean areKnown(ResultShape.Windows windows) {
        boolean hasEnd = !windows.end().isEmpty() || !windows.time().isEmpty();
        return windows.sessions()
                ? hasEnd && !windows.start().isEmpty()
                : hasEnd || !windows.start().isEmpty();
    }

    String start(String alias) {
        return windows.start().isEmpty() ? "(" + end(alias) + " - " + span() + ")" : firstOf(alias, windows.start());
    }

    String end(String alias) {
        if (!windows.end().isEmpty()) {
            return firstOf(alias, windows.end());
        }
        return windows.time().isEmpty()
                ? "(" + firstOf(alias, windows.start()) + " + " + span() + ")"
                : "(" + firstOf(alias, windows.time()) + " + interval '1 ms')";
    }

    /** A window's greatest length, or a session's gap. */
    String span() {
        return "make_interval(secs => " + windows.size() + " / 1000.0)";
    }

    String sameGroup(String left, String right) {
        List<String> groups = Objects.requireNonNullElse(layout.index(), List.<Integer>of()).stream()
                .filter(column -> column != windows.startColumn() && column != windows.endColumn())
                .map(layout.columns()::get)
                .filter(name -> !name.equals(ResultShape.SESSION_START))
                .toList();
        return Merge.rowText(left, groups) + " = " + Merge.rowText(right, groups);
    }

    /** Whether two sessions of one group touch, so that a table can't hold both. */
    String touch(String left, String right) {
        return "%s AND %s <= %s AND %s <= %s"
                .formatted(sameGroup(left, right), start(right), end(left), start(left), end(right));
    }

    /** The end of the last window that starts by this time. Sessions have no grid, so for them it is the time itself. */
    LocalDateTime endOfLast(LocalDateTime startsBy) {
        if (windows.sessions() || !WallTimes.isFinite(startsBy)) {
            return startsBy;
        }
        return WallTimes.floor(startsBy, windows.step(), windows.offset()).plus(windows.size(), ChronoUnit.MILLIS);
    }

    /** The time by which windows must end to be final, given the job's own {@code final_through}. */
    LocalDateTime finalThrough(Committed job) {
        LocalDateTime time = job.finalThrough();
        return WallTimes.isFinite(time) ? time.minus(windows.trails(), ChronoUnit.MILLIS) : time;
    }

    /** Whether one of these windows starts at the given time. */
    String isOnGrid(String start) {
        return windows.sessions()
                ? "true"
                : "((extract(epoch FROM %s) * 1000 - %s) %% %s = 0)".formatted(start, windows.offset(), windows.step());
    }

    private String firstOf(String alias, List<Integer> columns) {
        List<String> values = columns.stream()
                .map(column -> alias + "." + SqlText.identifier(layout.columns().get(column)) + "::timestamp")
                .toList();
        return values.size() == 1 ? values.get(0) : "coalesce(" + String.join(", ", values) + ")";
    }
}
