package dev.weir.server.endpoint.console;

import static dev.weir.engine.postgres.SqlText.identifier;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The PostgreSQL table behind a materialized table, and how to lay its rows along event time.
 *
 * @param relation quoted
 * @param series the key's columns, but for those that tell time
 * @param measures the other columns that hold numbers, with those named like ids last
 */
record ResultTable(String relation, @Nullable Axis axis, List<String> series, List<String> measures) {
    private static final int MAX_SERIES = 6;
    private static final int MAX_POINTS = 5000;

    /**
     * @param column the one to search by, which for windows leads the table's index
     * @param time the expression for a row's place on the axis: the end of its window, which is what the watermark has to
     *     reach, or else its first time column
     * @param windowSize an interval, or null unless windows have one size
     */
    record Axis(String column, String time, @Nullable String windowSize) {
        /** The least value of the column among the newest so many window sizes, or else rows. */
        String cutoff(String relation, long reach) {
            String times = " FROM " + relation + " WHERE isfinite(" + column + ")";
            return windowSize == null
                    ? "(SELECT min(t) FROM (SELECT " + column + times + " ORDER BY 1 DESC LIMIT " + reach
                            + ") newest (t))"
                    : "(SELECT max(" + column + ")" + times + ") - " + reach + " * " + windowSize;
        }
    }

    /**
     * @param measure empty for the number of result rows
     * @param data null if there is no time to lay the rows along
     */
    record Chart(
            List<String> measures,
            String measure,
            List<String> by,
            @Nullable RawValue data) {}

    private static final String DESCRIPTION = """
            SELECT t.result::text, coalesce(t.event_zone, 'UTC') AS event_zone,
                   t.window_start_column, t.window_end_column, t.window_size::text, t.sessions,
                   c.series, c.measures, c.times[1] AS time_column, c.instants[1] AS is_instant
            FROM weir.timing t, LATERAL (
                SELECT coalesce(array_agg(name ORDER BY attnum) FILTER (WHERE is_key AND NOT is_time), '{}') AS series,
                       coalesce(array_agg(name ORDER BY name ~ '(^|_)id$', attnum)
                                FILTER (WHERE is_number AND NOT is_key), '{}') AS measures,
                       array_agg(name ORDER BY name <> 'window_end', attnum) FILTER (WHERE is_time) AS times,
                       array_agg(is_instant ORDER BY name <> 'window_end', attnum) FILTER (WHERE is_time) AS instants
                FROM (SELECT attnum, attname::text AS name, coalesce(attname = ANY (t.key_columns), false) AS is_key,
                             atttypid = ANY ('{timestamp,timestamptz}'::regtype[]) AS is_time,
                             atttypid = 'timestamptz'::regtype AS is_instant,
                             atttypid = ANY ('{int2,int4,int8,float4,float8,numeric}'::regtype[]) AS is_number
                      FROM pg_attribute WHERE attrelid = t.result AND attnum > 0 AND NOT attisdropped) a) c
            WHERE t.name = ?""";

    /** Parameters: time, label, value, relation, search column, cutoff, grouping, and the two limits. */
    private static final String POINTS = """
            WITH recent AS MATERIALIZED (
                SELECT %1$s AS time, %2$s AS label, (%3$s)::float8 AS value FROM %4$s
                WHERE %5$s >= %6$s %7$s),
            largest AS (SELECT label FROM recent GROUP BY label ORDER BY max(abs(value)) DESC NULLS LAST, label LIMIT %8$d),
            shown AS (SELECT * FROM recent JOIN largest USING (label) ORDER BY time DESC LIMIT %9$d)
            SELECT json_build_object(
                'keys', (SELECT count(DISTINCT label) FROM recent),
                'points', (SELECT coalesce(json_agg(json_build_array(time, label, value) ORDER BY time), '[]') FROM shown))""";

    static ResultTable find(Connection connection, String name) throws SQLException {
        return Sql.first(connection, DESCRIPTION, row -> read(row, name), name)
                .orElseThrow(() -> Reports.unknown(name));
    }

    private static ResultTable read(ResultSet row, String name) throws SQLException {
        String relation = row.getString("result");
        if (relation == null) {
            throw new WeirException(
                    ErrorCode.WRONG_OBJECT_TYPE, "The job \"" + name + "\" writes its results outside Weir.");
        }
        return new ResultTable(
                relation,
                axisOf(row),
                Sql.strings(row, row.findColumn("series")),
                Sql.strings(row, row.findColumn("measures")));
    }

    private static @Nullable Axis axisOf(ResultSet row) throws SQLException {
        Optional<String> start = quoted(row, "window_start_column");
        Optional<String> end = quoted(row, "window_end_column");
        String size = Optional.ofNullable(row.getString("window_size"))
                .map(text -> "interval " + SqlText.literal(text))
                .orElse(null);
        String regularSize = row.getBoolean("sessions") ? null : size;
        if (end.isPresent()) {
            return new Axis(start.orElse(end.get()), end.get(), regularSize);
        }
        if (start.isPresent()) {
            return new Axis(start.get(), start.get() + " + " + size, regularSize);
        }
        String toWallClock =
                row.getBoolean("is_instant") ? " AT TIME ZONE " + SqlText.literal(row.getString("event_zone")) : "";
        return quoted(row, "time_column")
                .map(column -> new Axis(column, column + toWallClock, regularSize))
                .orElse(null);
    }

    private static Optional<String> quoted(ResultSet row, String column) throws SQLException {
        return Optional.ofNullable(row.getString(column)).map(SqlText::identifier);
    }

    TextRows newestRows(Connection connection) throws SQLException {
        String order = Stream.concat(
                        Stream.ofNullable(axis).map(known -> known.column() + " DESC, " + known.time() + " DESC"),
                        series.stream().map(SqlText::identifier))
                .collect(Collectors.joining(", "));
        return Reports.grid(connection, "SELECT * FROM " + relation + (order.isEmpty() ? "" : " ORDER BY " + order));
    }

    /**
     * The newest values of one measure, for the keys where it peaks highest.
     *
     * @param wanted a column, or empty for the number of rows; null, or any other text, picks the first measure
     * @param reach how many window sizes to go back, or else how many rows
     */
    Chart chart(Connection connection, @Nullable String wanted, long reach) throws SQLException {
        String measure = wanted != null && (wanted.isEmpty() || measures.contains(wanted))
                ? wanted
                : measures.stream().findFirst().orElse("");
        List<String> by = measure.isEmpty() ? List.of() : series;
        if (axis == null) {
            return new Chart(measures, measure, by, null);
        }
        String label = by.isEmpty()
                ? "''::text"
                : by.stream()
                        .map(column -> "coalesce(left(" + identifier(column) + "::text, 200), 'NULL')")
                        .collect(Collectors.joining(" || ' · ' || "));
        String query = String.format(
                Locale.ROOT,
                POINTS,
                axis.time(),
                label,
                measure.isEmpty() ? "count(*)" : identifier(measure),
                relation,
                axis.column(),
                axis.cutoff(relation, Math.max(1, Math.min(reach, MAX_POINTS))),
                measure.isEmpty() ? "GROUP BY 1" : "",
                MAX_SERIES,
                MAX_POINTS);
        return new Chart(measures, measure, by, Reports.json(connection, query).orElseThrow());
    }
}
