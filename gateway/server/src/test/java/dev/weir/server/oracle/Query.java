package dev.weir.server.oracle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One random query in both dialects, built up as the steps of a {@code WITH}. Every step has the columns {@code id},
 * {@code k}, {@code g} and {@code v}, so that any can follow any other.
 */
final class Query {
    /** What a step has beside the four columns. */
    enum Extra {
        NONE(""),
        TIME(", ts"),
        WINDOW(", window_start, window_end");

        final String columns;

        Extra(String columns) {
            this.columns = columns;
        }

        /** The columns of one side of a join. */
        String of(String alias) {
            return columns.replace(", ", ", " + alias + ".");
        }
    }

    /** @param hasDistinctTimes whether the event time alone puts its rows in one order */
    record Step(String name, Extra extra, boolean hasDistinctTimes) {
        @Override
        public String toString() {
            return name;
        }

        String columns() {
            return "id, k, g, v" + extra.columns;
        }
    }

    /** In PostgreSQL's text: where the ids of the rows to leave out go. */
    private static final String LEFT_OUT = "${left out}";

    final Dice dice;
    final Dataset data;

    private final String name;
    private final List<String> flink = new ArrayList<>();
    private final List<String> postgres = new ArrayList<>();
    private final List<String> views = new ArrayList<>();
    private final Deque<String> unread;
    private final Step result;

    Query(String name, Dataset data, long seed) {
        this.name = name;
        this.data = data;
        dice = new Dice(seed);
        unread = new ArrayDeque<>(dice.shuffled(List.of("a", "b")));
        result = new TableSteps(this).any();
    }

    /** A straggler may be late in one place and not in another, so a stream that has any is read only once. */
    Step scan() {
        String stream = data.hasStragglers ? Objects.requireNonNullElse(unread.poll(), "c") : dice.pick("a", "b", "c");
        return scan(stream);
    }

    Step scan(String stream) {
        String from = stream;
        String filter = "true";
        if (dice.oneIn(6)) {
            from = name + "_view" + views.size();
            filter = dice.pick("v > 0", "k <> 'z'", "v IS NOT NULL OR k = 'x'");
            views.add("CREATE VIEW %s AS SELECT %s, k, g, v, ts FROM %s WHERE %s"
                    .formatted(from, dice.pick("id", "`id`"), stream, filter));
        }
        return add(
                Extra.TIME,
                data.hasDistinctTimes,
                "SELECT id, k, g, v, ts FROM " + from,
                "SELECT * FROM plain_%s WHERE (%s) AND id <> ALL ('{%s}')".formatted(stream, filter, LEFT_OUT));
    }

    Step add(Extra extra, String select) {
        return add(extra, false, select, select);
    }

    Step add(Extra extra, boolean hasDistinctTimes, String inFlink, String inPostgres) {
        var step = new Step("q" + flink.size(), extra, hasDistinctTimes);
        flink.add(step + " AS (" + inFlink + ")");
        postgres.add(step + " AS (" + inPostgres + ")");
        return step;
    }

    String condition() {
        return dice.pick(
                "v > 2",
                "v <> 1",
                "k = 'x'",
                "k <> 'y' OR v < 3",
                "k IS NOT NULL",
                "g = 0",
                "MOD(id, 3) <> 0",
                "NOT (v IN (1, 2, 5))",
                "v BETWEEN 0 AND 7",
                "g IS NULL OR v > 0",
                "COALESCE(v, 9) > 1");
    }

    /** What joins {@code l} and {@code r}. */
    String joinCondition() {
        return dice.pick(
                        "l.k = r.k",
                        "l.k = r.k",
                        "l.k IS NOT DISTINCT FROM r.k",
                        "l.g = r.g",
                        "l.k = r.k AND l.g IS NOT DISTINCT FROM r.g")
                + dice.pick(
                        "",
                        "",
                        " AND l.v < r.v",
                        " AND l.v + r.v > 6",
                        " AND r.v > 1",
                        " AND (l.v > 3 OR r.v IS NULL)");
    }

    /** PostgreSQL's full join needs an equality. */
    String joinCondition(String join) {
        return (join.startsWith("FULL") ? "l.k = r.k AND " : "") + joinCondition();
    }

    /** The four columns of a pair. */
    String pair() {
        return "MOD(COALESCE(l.id, 0) * 1009 + COALESCE(r.id, 0), 1000003) AS id, "
                + dice.pick("l.k, r.g, l.v", "COALESCE(l.k, r.k) AS k, l.g, r.v", "r.k, l.g, l.v - r.v AS v");
    }

    /** An order in which only rows that are wholly alike can tie. */
    String order(Step rows) {
        String first = dice.pick("v", "v", "g", "k", "id");
        return Stream.concat(
                        Stream.of(first), Stream.of(rows.columns().split(", ")).filter(other -> !other.equals(first)))
                .map(column -> column + dice.pick("", "", " DESC", " DESC", " NULLS FIRST", " DESC NULLS LAST"))
                .collect(Collectors.joining(", "));
    }

    String name() {
        return name;
    }

    List<String> views() {
        return views;
    }

    String columns() {
        return result.columns();
    }

    /** The backticks keep it from PostgreSQL. */
    String inFlink() {
        return "WITH " + String.join(",\n", flink) + "\nSELECT " + columns().replaceFirst("id", "`id`") + " FROM "
                + result;
    }

    String inPostgres(List<String> leftOut) {
        return ("WITH " + String.join(",\n", postgres) + "\nSELECT " + columns() + " FROM " + result)
                .replace(LEFT_OUT, String.join(",", leftOut));
    }
}
