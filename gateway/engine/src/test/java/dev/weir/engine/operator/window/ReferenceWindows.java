package dev.weir.engine.operator.window;

import dev.weir.engine.operator.window.Scenario.Event;
import dev.weir.engine.operator.window.shape.Cumulate;
import dev.weir.engine.operator.window.shape.Hop;
import dev.weir.engine.operator.window.shape.SessionShape;
import dev.weir.engine.operator.window.shape.Tumble;
import dev.weir.engine.time.Firing;
import dev.weir.engine.time.Firing.Panes;
import dev.weir.engine.time.Watermarks;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The rules of time, as plainly as they can be written: every window keeps its rows, and nothing is shared. */
final class ReferenceWindows {
    private static final long QUARTER_HOUR = 900_000;

    private static final class Window {
        String key;
        long start;
        long end;
        final List<Event> rows = new ArrayList<>();
        final List<Event> unwritten = new ArrayList<>();
        int panes;
        boolean written;
        boolean awaitsFlush;
    }

    /** What readers see, in the form of {@link WindowRig#table}. */
    final Map<List<Object>, List<Object>> table = new HashMap<>();

    /** Row ids, with the watermark that each met. */
    final Map<Long, Long> tooLate = new HashMap<>();

    long corrections;

    private final Scenario scenario;
    private final Firing firing;
    private final List<Window> windows = new ArrayList<>();
    private long watermark = Watermarks.NONE;
    private long closed = Watermarks.NONE;
    private long written = Watermarks.NONE;
    private long finalized = Watermarks.NONE;

    ReferenceWindows(Scenario scenario) {
        this.scenario = scenario;
        this.firing = scenario.firing();
    }

    void add(Event event) {
        long wall = wall(event.time());
        if (scenario.shape() instanceof SessionShape session) {
            addToSession(event, wall, wall + session.size());
            return;
        }
        boolean corrected = false;
        for (long[] bounds : windowsOf(wall)) {
            if (bounds[1] <= finalized) {
                tooLate.put(event.id(), watermark);
                continue;
            }
            corrected |= bounds[1] <= closed;
            Window window = windows.stream()
                    .filter(w -> Objects.equals(w.key, event.key()) && w.start == bounds[0] && w.end == bounds[1])
                    .findAny()
                    .orElseGet(() -> open(event.key(), bounds[0], bounds[1]));
            put(window, event, window.written);
        }
        corrections += corrected ? 1 : 0;
    }

    private List<long[]> windowsOf(long wall) {
        List<long[]> all = new ArrayList<>();
        if (scenario.shape() instanceof Tumble tumble) {
            long start = align(wall, tumble.size(), tumble.offset());
            all.add(new long[] {start, start + tumble.size()});
        } else if (scenario.shape() instanceof Hop hop) {
            for (long start = align(wall, hop.step(), hop.offset()); start + hop.size() > wall; start -= hop.step()) {
                all.add(new long[] {start, start + hop.size()});
            }
        } else if (scenario.shape() instanceof Cumulate cumulate) {
            long start = align(wall, cumulate.size(), cumulate.offset());
            for (long end = start + cumulate.size(); end > wall; end -= cumulate.step()) {
                all.add(new long[] {start, end});
            }
        }
        return all;
    }

    private static long align(long wall, long length, long offset) {
        return Math.floorDiv(wall - offset, length) * length + offset;
    }

    private void addToSession(Event event, long start, long end) {
        List<Window> touched = windows.stream()
                .filter(w -> Objects.equals(w.key, event.key()) && w.start <= end && start <= w.end)
                .toList();
        boolean joinsFinal = touched.stream().anyMatch(w -> w.end < finalized);
        boolean inKept = touched.stream().anyMatch(w -> w.start <= start && start < w.end);
        if (joinsFinal || (end < finalized && !inKept)) {
            tooLate.put(event.id(), watermark);
            return;
        }
        corrections += (touched.isEmpty() ? end < closed : touched.stream().anyMatch(w -> w.end < closed)) ? 1 : 0;
        Window merged = open(
                event.key(),
                Math.min(start, touched.stream().mapToLong(w -> w.start).min().orElse(start)),
                Math.max(end, touched.stream().mapToLong(w -> w.end).max().orElse(end)));
        boolean replacesResult = merged.written;
        for (Window part : touched) {
            windows.remove(part);
            merged.rows.addAll(part.rows);
            replacesResult |= part.written;
            if (part.start == merged.start || part.panes == 0) {
                merged.unwritten.addAll(part.unwritten);
                merged.awaitsFlush |= part.awaitsFlush;
            }
            if (part.start == merged.start) {
                merged.panes = part.panes;
            } else if (part.panes > 0) {
                table.remove(Arrays.asList(part.key, part.start));
                replacesResult = true;
            }
        }
        put(merged, event, replacesResult);
    }

    private Window open(String key, long start, long end) {
        Window window = new Window();
        window.key = key;
        window.start = start;
        window.end = end;
        window.written = hasPassed(written, window);
        windows.add(window);
        return window;
    }

    private void put(Window window, Event event, boolean isCorrection) {
        window.rows.add(event);
        window.unwritten.add(event);
        if (isCorrection && firing.panes() != Panes.LATEST) {
            fire(window, "late");
        } else if (isCorrection) {
            window.awaitsFlush = true;
        } else if (firing.earlyEveryRows() > 0 && window.unwritten.size() >= firing.earlyEveryRows()) {
            fire(window, "early");
        }
    }

    void advance(long target) {
        if (target <= watermark) {
            return;
        }
        watermark = target;
        closed = lowestWallFrom(target, 0);
        written = lowestWallFrom(target, firing.holdBack());
        finalized = lowestWallFrom(target, firing.lateness());
        for (Window window : windows) {
            if (!window.written && hasPassed(written, window)) {
                window.written = true;
                if (!window.unwritten.isEmpty() || firing.panes() == Panes.ACCUMULATING) {
                    fire(window, "on_time");
                }
            }
        }
    }

    private boolean hasPassed(long wall, Window window) {
        return scenario.shape().merges() ? window.end < wall : window.end <= wall;
    }

    void tick() {
        windows.stream().filter(w -> !w.written && !w.unwritten.isEmpty()).forEach(w -> fire(w, "early"));
    }

    void flush() {
        for (Window window : windows) {
            if (window.awaitsFlush && !window.unwritten.isEmpty()) {
                fire(window, "late");
            }
            window.awaitsFlush = false;
        }
    }

    private void fire(Window window, String timing) {
        List<Object> key = new ArrayList<>(Arrays.asList(window.key, window.start));
        List<Object> values = aggregate(firing.panes() == Panes.DISCARDING ? window.unwritten : window.rows);
        if (scenario.shape().merges()) {
            values.add(window.end
                    + scenario.zone()
                                    .getRules()
                                    .getOffset(Instant.ofEpochMilli(window.end))
                                    .getTotalSeconds()
                            * 1000L);
        } else {
            key.add(window.end);
        }
        if (firing.panes() != Panes.LATEST) {
            key.add(window.panes);
            values.add(timing);
        }
        table.put(key, values);
        window.panes++;
        window.unwritten.clear();
    }

    static List<Object> aggregate(List<Event> rows) {
        List<Long> values =
                rows.stream().map(Event::value).filter(Objects::nonNull).toList();
        List<Long> ids = rows.stream()
                .sorted(Comparator.comparingLong(Event::time).thenComparingLong(Event::id))
                .map(Event::id)
                .toList();
        return new ArrayList<>(Arrays.asList(
                (long) rows.size(),
                values.stream().reduce(Long::sum).orElse(null),
                values.stream().reduce(Long::min).orElse(null),
                values.stream().distinct().count(),
                values.stream().distinct().reduce(Long::sum).orElse(null),
                ids.get(ids.size() - 1),
                ids.stream().reduce(0L, Long::sum),
                ids.stream().reduce(0L, (total, id) -> total * 31 + id)));
    }

    private long wall(long instant) {
        return LocalDateTime.ofInstant(
                        Instant.ofEpochMilli(instant), scenario.shape().merges() ? ZoneOffset.UTC : scenario.zone())
                .toInstant(ZoneOffset.UTC)
                .toEpochMilli();
    }

    /** Clocks go back only on a quarter of an hour, and by no more than an hour. */
    private long lowestWallFrom(long target, long less) {
        if (target == Watermarks.END) {
            return target;
        }
        long lowest = wall(target - less);
        for (int quarters = 1; quarters <= 5; quarters++) {
            lowest = Math.min(lowest, wall(align(target - less, QUARTER_HOUR, 0) + quarters * QUARTER_HOUR));
        }
        return lowest;
    }
}
