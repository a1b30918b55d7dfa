package dev.weir.server.oracle;

import dev.weir.server.oracle.Query.Extra;
import dev.weir.server.oracle.Query.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The steps of ordinary SQL, which need no time and may update their rows. */
record TableSteps(Query query, Dice dice) {
    TableSteps(Query query) {
        this(query, query.dice);
    }

    Step any() {
        int kind = dice.below(10);
        if (kind < 5) {
            Step windows = new WindowSteps(query).any();
            return kind == 0 ? next(windows) : windows;
        }
        Step stream = new StreamSteps(query).any(kind < 7 ? 2 : dice.below(2));
        if (kind < 7) {
            return dice.oneIn(5)
                    ? query.add(
                            Extra.NONE,
                            new StreamSteps(query).intervalJoin(stream, dice.pick("RIGHT JOIN", "FULL JOIN"), ""))
                    : stream;
        }
        Step rows = stream.hasDistinctTimes() && dice.oneIn(6) ? lastRow(stream) : next(stream);
        return dice.oneIn(2) ? next(rows) : rows;
    }

    private Step next(Step given) {
        Step rows = given.extra() == Extra.NONE ? given : query.add(Extra.NONE, "SELECT id, k, g, v FROM " + given);
        return dice.<Supplier<Step>>pick(
                        () -> group(rows, ""),
                        () -> group(rows, ""),
                        () -> topN(rows, dice.pick("k", "g", "k, g", "")),
                        () -> topN(rows, dice.pick("k", "g", "k, g", "")),
                        () -> leaders(rows),
                        () -> query.add(
                                Extra.NONE,
                                "SELECT * FROM %s ORDER BY %s LIMIT %s"
                                        .formatted(rows, query.order(rows), dice.pick("1", "4", "3 OFFSET 2"))),
                        () -> join(rows),
                        () -> join(rows),
                        () -> subquery(rows),
                        () -> subquery(rows),
                        () -> setOperation(rows),
                        () -> runningTotal(rows))
                .get();
    }

    /** @param likely the groups to choose most often, or empty */
    Step group(Step rows, String likely) {
        String groups = likely.isEmpty() || dice.oneIn(4) ? dice.pick("k", "k", "g", "k, g", "") : likely;
        List<String> by =
                new ArrayList<>(rows.extra() == Extra.WINDOW ? List.of("window_start", "window_end") : List.of());
        boolean sets = !groups.isEmpty() && dice.oneIn(4);
        if (!groups.isEmpty()) {
            by.add(
                    sets
                            ? dice.pick("ROLLUP (%s)", "CUBE (%s)", "GROUPING SETS ((%s), ())")
                                    .formatted(groups)
                            : groups);
        }
        String value = dice.pick(
                "SUM(v)",
                "COUNT(*)",
                "COUNT(v)",
                "MIN(v)",
                "MAX(v)",
                "COUNT(DISTINCT v)",
                "SUM(DISTINCT v)",
                "COUNT(*) FILTER (WHERE v > 2)",
                "FLOOR(AVG(v) * 7 + 0.0001)",
                "MAX(v) - MIN(v)");
        return query.add(
                rows.extra(),
                "SELECT %s AS id, %s, CAST(%s AS INT) AS v%s FROM %s%s%s"
                        .formatted(
                                dice.pick("MIN(id)", "MAX(id)", "COUNT(*)"),
                                keys(groups),
                                value,
                                rows.extra().columns,
                                rows,
                                by.isEmpty() ? "" : " GROUP BY " + String.join(", ", by),
                                dice.oneIn(5)
                                        ? " HAVING " + dice.pick("COUNT(*) > 1", "COUNT(*) < 3", "SUM(v) < 9")
                                        : ""));
    }

    /** The columns {@code k} and {@code g} of a query with the given groups. */
    static String keys(String groups) {
        return (groups.contains("k") ? "k" : "MIN(k) AS k") + ", " + (groups.contains("g") ? "g" : "MAX(g) AS g");
    }

    Step topN(Step rows, String partition) {
        return query.add(rows.extra(), """
                SELECT %s, k, g, v%s FROM (
                  SELECT *, ROW_NUMBER() OVER (%s ORDER BY %s) AS place FROM %s) t WHERE %s""".formatted(
                        dice.pick("id", "place AS id"),
                        rows.extra().columns,
                        partition.isEmpty() ? "" : "PARTITION BY " + partition,
                        query.order(rows),
                        rows,
                        dice.pick(
                                "place = 1",
                                "place = 1",
                                "place <= 2",
                                "place < 4",
                                "place = 2",
                                "place BETWEEN 2 AND 3",
                                "place <= 3 AND v > 0")));
    }

    /** A Top-N of an aggregate that only rises or only falls, for which Flink has an operator of its own. */
    private Step leaders(Step rows) {
        String[] score = dice.pick(
                        "COUNT(*) DESC", "MAX(v) DESC", "MIN(v) ASC", "MAX(v) DESC NULLS LAST", "MIN(v) NULLS FIRST")
                .split(" ", 2);
        return query.add(Extra.NONE, """
                SELECT %s AS id, k, g, CAST(score AS INT) AS v FROM (
                  SELECT *, ROW_NUMBER() OVER (%s ORDER BY score %s, k, g) AS place
                  FROM (SELECT k, g, %s AS score FROM %s GROUP BY k, g) t) t WHERE place <= %d""".formatted(
                        dice.pick("place", "CAST(0 AS BIGINT)"),
                        dice.pick("", "PARTITION BY k"),
                        score[1],
                        score[0],
                        rows,
                        dice.pick(1, 3)));
    }

    private Step lastRow(Step stream) {
        return query.add(Extra.NONE, """
                SELECT id, k, g, v FROM (
                  SELECT *, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY ts DESC) AS place FROM %s) t WHERE place = 1""".formatted(dice.pick("k", "g", "k, g"), stream));
    }

    private Step join(Step left) {
        String type = dice.pick("INNER", "LEFT", "RIGHT", "FULL");
        String condition = query.joinCondition(type);
        Step pairs = query.add(
                Extra.NONE,
                "SELECT %s FROM %s l %s JOIN %s r ON %s".formatted(query.pair(), left, type, other(), condition));
        return keyed(pairs);
    }

    private Step subquery(Step rows) {
        String inner = "FROM " + other() + " r WHERE "
                + dice.pick(query.joinCondition(), query.joinCondition(), "l.v < r.v OR l.v IS NULL", "r.v > 8");
        String aggregate = dice.pick("COUNT(*)", "MAX(r.v)", "COUNT(r.v) + 1", "COALESCE(SUM(r.v), -1)");
        String test = dice.pick(
                "EXISTS (SELECT 1 " + inner + ")",
                "NOT EXISTS (SELECT 1 " + inner + ")",
                "EXISTS (SELECT 1 " + inner + " LIMIT 1)",
                "EXISTS (SELECT 1 " + inner + " HAVING COUNT(*) < 2)",
                "v IN (SELECT r.v " + inner + ")",
                "v NOT IN (SELECT r.v " + inner + ")",
                "(k, v) NOT IN (SELECT r.k, r.v " + inner + ")",
                "v " + dice.pick("<> SOME", "> SOME", "<= ALL", "= ALL") + " (SELECT r.v " + inner + ")",
                "v = (SELECT r.v " + inner + " ORDER BY r.v DESC LIMIT 1)",
                "v IN (SELECT " + aggregate + " " + inner + ")",
                "v > (SELECT " + aggregate + " " + inner + ")");
        return keyed(query.add(
                Extra.NONE,
                dice.pick(
                                "SELECT * FROM %2$s l WHERE %1$s",
                                "SELECT * FROM %2$s l WHERE %1$s",
                                "SELECT * FROM %2$s l WHERE v = 1 OR %1$s",
                                "SELECT id, k, g, CASE WHEN %1$s THEN 1 WHEN NOT (%1$s) THEN 0 END AS v FROM %2$s l",
                                "SELECT id, k, g, CAST((SELECT " + aggregate + " " + inner
                                        + ") AS INT) AS v FROM %2$s l")
                        .formatted(test, rows)));
    }

    private Step setOperation(Step rows) {
        String operation = dice.pick("UNION", "UNION ALL", "INTERSECT", "EXCEPT", "INTERSECT ALL", "EXCEPT ALL");
        return keyed(query.add(
                Extra.NONE,
                "SELECT CAST(1 AS BIGINT) AS id, k, g, 1 AS v FROM (SELECT k, g FROM %s %s SELECT k, g FROM %s WHERE v > 4) t"
                        .formatted(rows, operation, other())));
    }

    /** An {@code OVER} that is ordered by something other than time. */
    private Step runningTotal(Step rows) {
        return keyed(query.add(
                Extra.NONE,
                "SELECT id, k, g, CAST(%s OVER (%s ORDER BY %s) AS INT) AS v FROM %s"
                        .formatted(
                                dice.pick("SUM(v)", "COUNT(*)", "MAX(v)"),
                                dice.pick("", "PARTITION BY k"),
                                dice.pick("id", "v"),
                                rows)));
    }

    private Step other() {
        Step rows = query.add(Extra.NONE, "SELECT id, k, g, v FROM " + query.scan());
        return dice.oneIn(3) ? group(rows, "") : rows;
    }

    /** A live table needs a key for rows that are updated, which grouping by all their columns gives. */
    private Step keyed(Step rows) {
        return query.data.mode != Dataset.Mode.LIVE
                ? rows
                : query.add(
                        Extra.NONE,
                        "SELECT CAST(SUM(id + 7) AS BIGINT) AS id, k, g, v FROM " + rows + " GROUP BY k, g, v");
    }
}
