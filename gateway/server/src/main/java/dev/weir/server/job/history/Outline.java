package dev.weir.server.job.history;

import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.planner.ResultShape;
import java.sql.Array;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The key and the windows of a job's table, as the catalog has them. Its query may no longer be one that can be planned.
 *
 * @param shape null without windows, and for a table of Weir 0.1
 */
record Outline(
        @Nullable List<String> key,
        @Nullable String startColumn,
        @Nullable String endColumn,
        long size,
        boolean sessions,
        @Nullable String shape) {

    static Outline of(Connection connection, long jobId) throws SQLException {
        return Sql.first(
                        connection,
                        "SELECT key_columns, window_start_column, window_end_column, window_size_ms, sessions, window_shape"
                                + " FROM weir.jobs WHERE id = ?",
                        row -> new Outline(
                                namesIn(row.getArray(1)),
                                row.getString(2),
                                row.getString(3),
                                row.getLong(4),
                                row.getBoolean(5),
                                row.getString(6)),
                        jobId)
                .orElseThrow();
    }

    private static @Nullable List<String> namesIn(@Nullable Array names) throws SQLException {
        return names == null ? null : List.of((String[]) names.getArray());
    }

    /** False if the table's owner has dropped, renamed or retyped a column that places the rows. */
    boolean isIn(Connection connection, TableName table) throws SQLException {
        return Sql.first(
                        connection,
                        "SELECT FROM unnest(ARRAY[?, ?]::text[]) name WHERE name NOT IN (SELECT attname FROM pg_attribute"
                                + " WHERE attrelid = ?::regclass AND atttypid = 'timestamp'::regtype)",
                        row -> true,
                        startColumn,
                        endColumn,
                        table.sql())
                .isEmpty();
    }

    /** Whether its columns tell which window each row belongs to. */
    boolean placesRows() {
        return startColumn != null || (endColumn != null && !sessions);
    }

    /** SQL for the start of the window of the row {@code t}; without one, the row may depend on rows of any age. */
    String start() {
        if (startColumn != null) {
            return column(startColumn);
        }
        return endColumn != null && !sessions
                ? "(" + column(endColumn) + " - " + span() + ")"
                : "timestamp '-infinity'";
    }

    String end() {
        return endColumn != null ? column(endColumn) : "(" + start() + " + " + span() + ")";
    }

    boolean hasKeyOf(Outline other) {
        return key == null || other.key == null
                ? key == null && other.key == null
                : groupsOf(key).equals(groupsOf(other.key));
    }

    private static Set<String> groupsOf(List<String> key) {
        return key.stream()
                .filter(column -> !column.equals(ResultShape.SESSION_START))
                .collect(Collectors.toSet());
    }

    boolean hasWindowsOf(Outline other) {
        return placesRows()
                && size == other.size
                && sessions == other.sessions
                && (shape == null || shape.equals(other.shape))
                && Objects.equals(startColumn, other.startColumn)
                && ((startColumn != null && !sessions) || (endColumn != null && endColumn.equals(other.endColumn)));
    }

    private String span() {
        return size + " * interval '1 ms'";
    }

    private static String column(String name) {
        return "t." + SqlText.identifier(name) + "::timestamp";
    }
}
