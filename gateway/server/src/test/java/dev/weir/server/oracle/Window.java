package dev.weir.server.oracle;

import dev.weir.server.oracle.Query.Step;

/**
 * A window function, and the same windows in plain SQL. Lengths are in minutes.
 *
 * @param step for sessions, the gap
 * @param partition for sessions, the columns, if any
 */
record Window(String function, int step, int size, int offset, String partition) {
    static Window any(Dice dice) {
        int step = dice.pick(5, 7, 10, 20);
        int size = step * dice.pick(2, 3, 4);
        int offset = dice.pick(0, 0, 0, 3, -2);
        return dice.pick(
                new Window("TUMBLE", size, size, offset, ""),
                new Window("HOP", step, size, offset, ""),
                new Window("CUMULATE", step, size, offset, ""),
                new Window("SESSION", dice.pick(3, 6, 12), 0, 0, dice.pick("k", "k", "g", "k, g", "")));
    }

    boolean isSession() {
        return function.equals("SESSION");
    }

    String inFlink(Step rows) {
        String lengths = interval(step)
                + (isSession() || function.equals("TUMBLE") ? "" : ", " + interval(size))
                + (offset == 0 ? "" : ", " + interval(offset));
        return "%s(TABLE %s %s, DESCRIPTOR(ts), %s)"
                .formatted(function, rows, partition.isEmpty() ? "" : "PARTITION BY (" + partition + ")", lengths);
    }

    String inPostgres(Step rows, Dataset data) {
        return "(" + (isSession() ? sessions(rows, data) : fixed(rows, data.wall("ts"))) + ") w";
    }

    private String fixed(Step rows, String wall) {
        boolean grows = function.equals("CUMULATE");
        int grid = grows ? size : step;
        String floor =
                "timestamp 'epoch' + %2$s + %3$s * floor(extract(epoch FROM %1$s - timestamp 'epoch' - %2$s) / 60 / %4$d)"
                        .formatted(wall, interval(offset), interval(grid), grid);
        String bounds = grows
                ? "%1$s AS window_start, %1$s + n * %2$s AS window_end"
                : "%1$s - (n - 1) * %2$s AS window_start, %1$s - (n - 1) * %2$s + %3$s AS window_end";
        return "SELECT * FROM (SELECT r.*, %s FROM %s r, generate_series(1, %d) n) t WHERE %s < window_end"
                .formatted(bounds.formatted(floor, interval(step), interval(size)), rows, size / step, wall);
    }

    /** A session begins at each row that has no earlier one within the gap. */
    private String sessions(Step rows, Dataset data) {
        String keys = partition.isEmpty() ? "true" : partition;
        return """
                SELECT *, %s AS window_start, %s AS window_end FROM (
                  SELECT *, count(*) FILTER (WHERE begins) OVER (PARTITION BY %s ORDER BY ts) AS run FROM (
                    SELECT *, (ts - lag(ts) OVER (PARTITION BY %3$s ORDER BY ts) <= %s) IS NOT TRUE AS begins FROM %s) t) t
                WINDOW s AS (PARTITION BY %3$s, run)""".formatted(
                        data.wall("min(ts) OVER s"),
                        data.wall("max(ts) OVER s + " + interval(step)),
                        keys,
                        interval(step),
                        rows);
    }

    private static String interval(int minutes) {
        return "INTERVAL '" + minutes + "' MINUTE";
    }
}
