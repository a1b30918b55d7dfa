package dev.weir.server.oracle;

import dev.weir.server.oracle.Query.Extra;
import dev.weir.server.oracle.Query.Step;
import java.util.function.Supplier;

/** The steps whose rows each belong to a window. */
record WindowSteps(Query query, Dice dice) {
    private static final String BOUNDS = "window_start, window_end";

    WindowSteps(Query query) {
        this(query, query.dice);
    }

    Step any() {
        Window window = Window.any(dice);
        Step rows = first(window, new StreamSteps(query).any(dice.pick(0, 0, 1, 2)));
        for (int more = dice.pick(0, 0, 1, 1, 2); more > 0; more--) {
            Step input = rows;
            rows = dice.<Supplier<Step>>pick(
                            () -> new TableSteps(query).topN(input, BOUNDS + dice.pick("", "", ", k", ", g")),
                            () -> new TableSteps(query).topN(input, BOUNDS + dice.pick("", "", ", k", ", g")),
                            () -> join(input, window),
                            () -> join(input, window),
                            () -> exists(input, window),
                            () -> new TableSteps(query).group(input, ""),
                            () -> query.add(Extra.WINDOW, "SELECT * FROM " + input + " WHERE " + query.condition()),
                            () -> query.add(
                                    Extra.WINDOW,
                                    "SELECT * FROM " + input + " UNION ALL SELECT * FROM "
                                            + first(window, query.scan())))
                    .get();
        }
        return rows;
    }

    private Step first(Window window, Step stream) {
        if (stream.hasDistinctTimes() && dice.oneIn(8)) {
            return both(window, stream, """
                    SELECT id, k, g, v, window_start, window_end FROM (
                      SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end%s ORDER BY ts %s) AS place FROM %%s) t
                    WHERE place = 1""".formatted(dice.pick("", ", k", ", g"), dice.pick("ASC", "DESC")));
        }
        String filter = dice.oneIn(3)
                ? " WHERE " + dice.pick(query.condition(), query.condition(), "EXTRACT(MINUTE FROM window_end) <> 30")
                : "";
        Step rows = both(window, stream, "SELECT id, k, g, v, " + BOUNDS + " FROM %s" + filter);
        return dice.oneIn(4) ? rows : new TableSteps(query).group(rows, window.partition());
    }

    private Step both(Window window, Step stream, String select) {
        return query.add(
                Extra.WINDOW,
                false,
                select.formatted(window.inFlink(stream)),
                select.formatted(window.inPostgres(stream, query.data)));
    }

    /** Window results with {@code window_time} as their event time. */
    Step asStream(Step stream) {
        Window window = Window.any(dice);
        String groups = window.isSession() ? window.partition() : dice.pick("k", "k, g", "");
        String select = "SELECT MIN(id) AS id, %s, CAST(SUM(v) AS INT) AS v, %%s AS ts FROM %%s GROUP BY %s%s%%s"
                .formatted(TableSteps.keys(groups), BOUNDS, groups.isEmpty() ? "" : ", " + groups);
        return query.add(
                Extra.TIME,
                false,
                select.formatted("window_time", window.inFlink(stream), ", window_time"),
                select.formatted(
                        query.data.eventTime("window_end") + " - INTERVAL '1 ms'",
                        window.inPostgres(stream, query.data),
                        ""));
    }

    private Step join(Step left, Window window) {
        String type = dice.pick("INNER", "LEFT", "RIGHT", "FULL");
        String bounds = switch (type) {
            case "FULL" ->
                ", COALESCE(l.window_start, r.window_start) AS window_start, COALESCE(l.window_end, r.window_end) AS window_end";
            case "RIGHT" -> Extra.WINDOW.of("r");
            default -> Extra.WINDOW.of(type.equals("INNER") ? dice.pick("l", "r") : "l");
        };
        return query.add(
                Extra.WINDOW,
                "SELECT %s%s FROM %s l %s JOIN %s r ON %s"
                        .formatted(query.pair(), bounds, left, type, first(window, query.scan()), sameWindow()));
    }

    private Step exists(Step left, Window window) {
        return query.add(
                Extra.WINDOW,
                "SELECT * FROM %s l WHERE %s (SELECT 1 FROM %s r WHERE %s)"
                        .formatted(left, dice.pick("EXISTS", "NOT EXISTS"), first(window, query.scan()), sameWindow()));
    }

    private String sameWindow() {
        return "l.window_start = r.window_start AND l.window_end = r.window_end"
                + (dice.oneIn(6) ? "" : " AND " + query.joinCondition());
    }
}
