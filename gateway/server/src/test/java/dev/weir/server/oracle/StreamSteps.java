package dev.weir.server.oracle;

import dev.weir.server.oracle.Query.Extra;
import dev.weir.server.oracle.Query.Step;
import java.util.function.UnaryOperator;

/** The steps whose rows have an event time and are only appended. */
record StreamSteps(Query query, Dice dice) {
    StreamSteps(Query query) {
        this(query, query.dice);
    }

    Step any(int depth) {
        if (depth == 0 || dice.oneIn(3)) {
            return query.scan();
        }
        Step rows = any(depth - 1);
        return dice.<UnaryOperator<Step>>pick(
                        this::filter,
                        this::union,
                        this::lookup,
                        this::intervalJoin,
                        this::intervalJoin,
                        this::asOfJoin,
                        this::over,
                        this::over,
                        this::firstRow,
                        this::unnest,
                        this::match,
                        this::windowResults)
                .apply(rows);
    }

    private Step filter(Step rows) {
        return keepingTimes(rows, "SELECT * FROM " + rows + " WHERE " + query.condition());
    }

    private Step union(Step rows) {
        return query.add(Extra.TIME, "SELECT * FROM " + rows + " UNION ALL SELECT * FROM " + query.scan());
    }

    private Step lookup(Step rows) {
        String join = "SELECT l.id * 5 + COALESCE(d.n, 0) AS id, l.k, l.g, COALESCE(d.w, l.v) AS v, l.ts FROM %s l "
                + dice.pick("JOIN", "LEFT JOIN") + " dim %s d ON l.k = d.k"
                + dice.pick("", " AND d.w > 0", " AND l.v + d.n > 4", " AND l.v > 2");
        String plain = join.formatted(rows, "");
        return query.add(
                Extra.TIME,
                false,
                dice.oneIn(2)
                        ? plain
                        : join.formatted(
                                "(SELECT *, PROCTIME() AS seen FROM " + rows + ")", "FOR SYSTEM_TIME AS OF l.seen"),
                plain);
    }

    private Step intervalJoin(Step rows) {
        return query.add(Extra.TIME, intervalJoin(rows, dice.pick("JOIN", "LEFT JOIN"), ", l.ts"));
    }

    String intervalJoin(Step rows, String join, String moreColumns) {
        String bounds = dice.pick(
                "r.ts BETWEEN l.ts AND l.ts + INTERVAL '10' MINUTE",
                "r.ts BETWEEN l.ts - INTERVAL '7' MINUTE AND l.ts + INTERVAL '7' MINUTE",
                "r.ts > l.ts - INTERVAL '20' MINUTE AND r.ts < l.ts - INTERVAL '5' MINUTE",
                "l.ts + INTERVAL '4' MINUTE <= r.ts AND r.ts - INTERVAL '15' MINUTE < l.ts",
                "l.ts = r.ts");
        return "SELECT %s%s FROM %s l %s %s r ON %s AND %s"
                .formatted(query.pair(), moreColumns, rows, join, query.scan(), query.joinCondition(join), bounds);
    }

    private Step asOfJoin(Step rows) {
        if (!query.data.hasDistinctTimes) {
            return filter(rows);
        }
        Step versions = query.scan("c");
        String select = "SELECT " + query.pair() + ", l.ts FROM " + rows + " l " + dice.pick("JOIN", "LEFT JOIN");
        String condition = " r ON l.k = r.k" + dice.pick("", " AND l.v + r.v > 4");
        Step latest = query.add(Extra.TIME, """
                SELECT id, k, g, v, ts FROM (
                  SELECT *, ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts DESC) AS place FROM %s) t WHERE place = 1""".formatted(versions));
        return query.add(
                Extra.TIME,
                rows.hasDistinctTimes(),
                select + " " + latest + " FOR SYSTEM_TIME AS OF l.ts" + condition,
                select + " LATERAL (SELECT * FROM " + versions
                        + " WHERE k = l.k AND ts <= l.ts ORDER BY ts DESC LIMIT 1)" + condition);
    }

    private Step over(Step rows) {
        String function = dice.pick("SUM(v)", "COUNT(*)", "COUNT(v)", "MIN(v)", "MAX(v)", "SUM(v * 2 + 1)");
        String frame = dice.pick(
                "",
                "RANGE BETWEEN INTERVAL '10' MINUTE PRECEDING AND CURRENT ROW",
                "RANGE BETWEEN INTERVAL '1' HOUR PRECEDING AND CURRENT ROW");
        if (rows.hasDistinctTimes() && dice.oneIn(2)) {
            frame = dice.pick("ROWS BETWEEN 2 PRECEDING AND CURRENT ROW", "ROWS UNBOUNDED PRECEDING", "");
            function = frame.isEmpty() ? dice.pick("ROW_NUMBER()", "LAG(v)", "LAG(v, 2, -1)") : function;
        }
        return keepingTimes(
                rows,
                "SELECT %s AS id, k, g, CAST(%s OVER (%s ORDER BY ts %s) AS INT) AS v, ts FROM %s"
                        .formatted(
                                dice.pick("id", "id", "MAX(id) OVER (" + partition() + " ORDER BY ts)"),
                                function,
                                partition(),
                                frame,
                                rows));
    }

    private Step firstRow(Step rows) {
        return !rows.hasDistinctTimes()
                ? filter(rows)
                : keepingTimes(rows, """
                SELECT id, k, g, v, ts FROM (
                  SELECT *, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY ts) AS place FROM %s) t WHERE place = 1""".formatted(dice.pick("k, g", "v", "g, v"), rows));
    }

    private Step unnest(Step rows) {
        return query.add(
                Extra.TIME,
                "SELECT id, k, g, u.n AS v, ts FROM " + rows + " "
                        + dice.pick(
                                "CROSS JOIN UNNEST(ARRAY[v, v + 1]) AS u (n)",
                                "LEFT JOIN UNNEST(ARRAY[v, v + 1]) AS u (n) ON n > 2",
                                "CROSS JOIN LATERAL (SELECT m - v AS n FROM UNNEST(ARRAY[v * 2, 3]) AS a (m) WHERE m > v) u",
                                "LEFT JOIN LATERAL (SELECT -m AS n FROM UNNEST(ARRAY[v, 1]) AS a (m) WHERE m > 1) u ON TRUE"));
    }

    /** A row that is followed by a greater one. */
    private Step match(Step rows) {
        if (!rows.hasDistinctTimes()) {
            return over(rows);
        }
        return query.add(Extra.TIME, true, """
                SELECT id, k, g, v, ts FROM (SELECT * FROM %s) MATCH_RECOGNIZE (
                  PARTITION BY k ORDER BY ts
                  MEASURES low.id AS id, high.g AS g, high.v - low.v AS v, MATCH_ROWTIME(high.ts) AS ts
                  AFTER MATCH SKIP TO NEXT ROW PATTERN (low high) DEFINE high AS high.v > low.v + 1)""".formatted(rows), """
                SELECT * FROM (
                  SELECT LAG(id) OVER w AS id, k, g, v - LAG(v) OVER w AS v, ts FROM %s WINDOW w AS (PARTITION BY k ORDER BY ts)) t
                WHERE v > 1""".formatted(rows));
    }

    private Step windowResults(Step rows) {
        return query.data.clockJumps() ? filter(rows) : new WindowSteps(query).asStream(rows);
    }

    private String partition() {
        return dice.pick("PARTITION BY k", "PARTITION BY k", "PARTITION BY g", "PARTITION BY k, g", "");
    }

    private Step keepingTimes(Step rows, String select) {
        return query.add(Extra.TIME, rows.hasDistinctTimes(), select, select);
    }
}
