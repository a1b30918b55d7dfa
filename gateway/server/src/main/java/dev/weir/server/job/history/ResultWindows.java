package dev.weir.server.job.history;

import dev.weir.engine.operator.window.shape.WindowGrid;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.sink.TableLayout;
import dev.weir.planner.ResultShape;
import dev.weir.server.job.run.Drafts.Draft;
import dev.weir.server.job.storage.JobInfo;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The key of a job's table, and where the windows of its rows start and end, mostly as SQL over a row of a given alias.
 *
 * @param size a window's greatest length in milliseconds, or a session's gap; 0 without windows
 * @param grid null without windows, for sessions, and for a table of Weir 0.1
 * @param trails see {@link ResultShape.Windows}
 */
record ResultWindows(
        @Nullable List<String> key,
        Columns columns,
        long size,
        boolean sessions,
        @Nullable WindowGrid grid,
        long trails) {

    /** Each of the three is the first of its columns that is not NULL, and has none if it is not selected. */
    record Columns(List<String> start, List<String> end, List<String> time) {
        static final Columns NONE = new Columns(List.of(), List.of(), List.of());

        /** Those that tell the end. */
        List<String> ending() {
            return end.isEmpty() ? time : end;
        }
    }

    static ResultWindows of(Draft draft) {
        TableLayout layout = draft.layout();
        List<String> key = layout.index() == null ? null : layout.keyColumns();
        ResultShape.Windows windows = draft.job().shape().windows();
        if (windows == null) {
            return new ResultWindows(key, Columns.NONE, 0, false, null, 0);
        }
        Function<List<Integer>, List<String>> names =
                places -> places.stream().map(layout.columns()::get).toList();

        var columns =
                new Columns(names.apply(windows.start()), names.apply(windows.end()), names.apply(windows.time()));
        return new ResultWindows(
                key,
                columns,
                windows.size(),
                windows.sessions(),
                windows.shape().grid(),
                windows.trails());
    }

    /**
     * As the catalog has them, since the job's query may no longer be one that can be planned. The catalog names only a
     * bound that is one column, so any other is taken from the new query, if the table has those columns.
     */
    static ResultWindows stored(Connection connection, JobInfo job, ResultWindows planned) throws SQLException {
        Columns offered = planned.columns;
        return Sql.one(
                connection,
                "SELECT key_columns, window_start_column, window_end_column, window_size_ms, sessions, window_shape FROM weir.jobs WHERE id = ?",
                row -> new ResultWindows(
                        row.getArray(1) == null ? null : Sql.strings(row, 1),
                        row.getLong(4) == 0
                                ? Columns.NONE
                                : new Columns(
                                        bound(row.getString(2), offered.start, job),
                                        bound(row.getString(3), offered.end, job),
                                        columnsOf(job).containsAll(offered.time) ? offered.time : List.of()),
                        row.getLong(4),
                        row.getBoolean(5),
                        row.getString(6) == null || row.getBoolean(5)
                                ? null
                                : WindowGrid.parse(row.getLong(4), row.getString(6)),
                        0),
                job.id());
    }

    private static List<String> bound(@Nullable String stored, List<String> offered, JobInfo job) {
        if (stored != null) {
            return List.of(stored);
        }
        return offered.size() > 1 && columnsOf(job).containsAll(offered) ? offered : List.of();
    }

    /** Those of its query, as its table names them. */
    static List<String> columnsOf(JobInfo job) {
        return job.columns().getFieldNames().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** False if the table's owner has dropped, renamed or retyped a column that places the rows. */
    boolean areIn(Connection connection, TableName table) throws SQLException {
        return !Sql.exists(
                connection,
                "SELECT FROM unnest(?::text[]) name WHERE name NOT IN (SELECT attname FROM pg_attribute"
                        + " WHERE attrelid = ?::regclass AND atttypid = 'timestamp'::regtype)",
                Stream.concat(columns.start.stream(), columns.ending().stream()).toArray(String[]::new),
                table.sql());
    }

    /** Whether the columns tell where each row's window starts. */
    boolean placeRows() {
        return !columns.start.isEmpty() || (!columns.ending().isEmpty() && !sessions);
    }

    /** Whether they tell where it ends too. */
    boolean areKnown() {
        return placeRows() && !(sessions && columns.ending().isEmpty());
    }

    /** A row that does not tell may depend on rows of any age. */
    String start(String alias) {
        if (!columns.start.isEmpty()) {
            return firstOf(alias, columns.start);
        }
        if (!placeRows()) {
            return "timestamp '-infinity'";
        }
        return grid == null ? "(" + end(alias) + " - " + span() + ")" : grid.sqlStartOf(end(alias));
    }

    String end(String alias) {
        if (!columns.end.isEmpty()) {
            return firstOf(alias, columns.end);
        }
        return "("
                + (columns.time.isEmpty()
                        ? start(alias) + " + " + span()
                        : firstOf(alias, columns.time) + " + interval '1 ms'")
                + ")";
    }

    String span() {
        return grid == null ? "make_interval(secs => " + size + " / 1000.0)" : grid.sqlSize();
    }

    String sameGroup(String left, String right) {
        List<String> groups = groups().stream()
                .filter(name -> !List.of(columns.start, columns.end).contains(List.of(name)))
                .toList();
        return Merge.rowText(left, groups) + " = " + Merge.rowText(right, groups);
    }

    /** Whether two sessions of one group touch, so that a table can't hold both. */
    String touch(String left, String right) {
        return "%s AND %s <= %s AND %s <= %s"
                .formatted(sameGroup(left, right), start(right), end(left), start(left), end(right));
    }

    /** Whether the row lies where one of these windows could. */
    String isOnGrid(String alias) {
        if (grid == null) {
            return "true";
        }
        return grid.cumulative() && columns.start.isEmpty()
                ? grid.sqlEndsAt(end(alias))
                : grid.sqlStartsAt(start(alias));
    }

    /** The end of the last window that starts by this time. Sessions have no grid, so for them it is the time itself. */
    LocalDateTime endOfLast(LocalDateTime startsBy) {
        if (grid == null || !WallTimes.isFinite(startsBy)) {
            return startsBy;
        }
        WallTimes utc = new WallTimes(ZoneOffset.UTC);
        return utc.of(grid.lastEndOf(grid.endAfter(utc.eventTime(startsBy, false))));
    }

    /** The time by which windows must end to be final, given the job's own {@code final_through}. */
    LocalDateTime finalThrough(LastCommit job) {
        LocalDateTime time = job.finalThrough();
        return WallTimes.isFinite(time) ? time.minus(trails, ChronoUnit.MILLIS) : time;
    }

    boolean haveKeyOf(ResultWindows other) {
        return (key == null) == (other.key == null) && Set.copyOf(groups()).equals(Set.copyOf(other.groups()));
    }

    boolean haveShapeOf(ResultWindows other) {
        return size == other.size
                && sessions == other.sessions
                && (grid == null || (other.grid != null && grid.spacing().equals(other.grid.spacing())));
    }

    /** Whether a row of these has, in the same columns, all that places a row of the others. */
    boolean placeRowsAs(ResultWindows other) {
        return placeRows()
                && columns.start.equals(other.columns.start)
                && ((!columns.start.isEmpty() && !sessions) || columns.ending().equals(other.columns.ending()));
    }

    private List<String> groups() {
        return Objects.requireNonNullElse(key, List.<String>of()).stream()
                .filter(column -> !column.equals(ResultShape.SESSION_START))
                .toList();
    }

    private static String firstOf(String alias, List<String> names) {
        return names.stream()
                .map(name -> alias + "." + SqlText.identifier(name) + "::timestamp")
                .collect(Collectors.joining(", ", names.size() > 1 ? "coalesce(" : "(", ")"));
    }
}
