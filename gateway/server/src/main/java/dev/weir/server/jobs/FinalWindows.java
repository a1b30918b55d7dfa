package dev.weir.server.jobs;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.sink.TableLayout;
import dev.weir.planner.ResultShape;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** Replaces those windows of a live table that its job will never write again, and whose rows the source still has. */
final class FinalWindows {
    private static final String WAITING = "pg_temp.weir_waiting";

    private final TableName table;
    private final TableName work;
    private final TableLayout layout;
    private final ResultShape.Windows windows;
    private final String finalThrough;
    private final String lostThrough;
    /** A window's greatest length, or a session's gap. */
    private final String span;

    /** @param work holds the complete answer up to the moment at which {@code finalThrough} was committed */
    FinalWindows(
            TableName table,
            TableName work,
            TableLayout layout,
            ResultShape shape,
            String finalThrough,
            String lostThrough) {
        this.table = table;
        this.work = work;
        this.layout = layout;
        this.finalThrough = "timestamp " + SqlText.literal(finalThrough);
        this.lostThrough = "timestamp " + SqlText.literal(lostThrough);
        windows = Objects.requireNonNull(shape.windows());
        span = "make_interval(secs => " + windows.size() + " / 1000.0)";
    }

    static void checkPossible(TableName table, ResultShape shape) {
        ResultShape.Windows windows = shape.windows();
        if (windows == null) {
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED,
                            "REFRESH replaces final windows, and " + table + " has no event-time windows.")
                    .withHint("ALTER MATERIALIZED TABLE " + table + " AS SELECT … rebuilds it from its source.");
        }
        int selected = (windows.startColumn() < 0 ? 0 : 1) + (windows.endColumn() < 0 ? 0 : 1);
        if (selected < (windows.sessions() ? 2 : 1)) {
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED, "REFRESH cannot tell which windows of " + table + " are final.")
                    .withHint("Select both window_start and window_end.");
        }
    }

    ResultTables.Changes replace(Connection transaction) throws SQLException {
        if (!windows.sessions()) {
            Sql.execute(transaction, "DELETE FROM " + work.sql() + " w WHERE NOT " + isReplaceable("w"));
            return ResultTables.merge(transaction, table, work, layout, isReplaceable("t"));
        }
        // The job knows nothing of a session that late rows have lengthened, and would start another inside it. So
        // such a session waits until no row that touches it can be accepted.
        String known = "EXISTS (SELECT FROM %s t WHERE %s AND %s = %s)"
                .formatted(table.sql(), sameKey("t", "w"), end("t"), end("w"));
        Sql.execute(transaction, "CREATE TEMP TABLE %s (LIKE %s) ON COMMIT DROP".formatted(WAITING, work.sql()));
        Sql.execute(transaction, "SET LOCAL enable_nestloop = off");
        setAside(transaction, "NOT " + isReplaceable("w"));
        setAside(transaction, "%s + %s >= %s AND NOT %s".formatted(end("w"), span, finalThrough, known));
        return ResultTables.merge(
                transaction,
                table,
                work,
                layout,
                isReplaceable("t")
                        + " AND NOT EXISTS (SELECT FROM %s u WHERE %s AND %s <= %s AND %s <= %s)"
                                .formatted(WAITING, sameKey("t", "u"), start("u"), end("t"), start("t"), end("u")));
    }

    /** After {@link #replace}: whether every window that a row of this time missed has been replaced. */
    String covers(String time) {
        String complete = "%s - %s >= %s".formatted(time, span, lostThrough);
        return windows.sessions()
                ? complete
                        + " AND NOT coalesce((SELECT range_agg(tsrange(%s, %s)) FROM %s u) @> %s, false)"
                                .formatted(start("u"), end("u"), WAITING, time)
                : complete;
    }

    private void setAside(Connection transaction, String condition) throws SQLException {
        Sql.execute(
                transaction,
                "WITH moved AS (DELETE FROM %s w WHERE %s RETURNING *) INSERT INTO %s SELECT * FROM moved"
                        .formatted(work.sql(), condition, WAITING));
    }

    private String isReplaceable(String alias) {
        return windows.sessions()
                ? "(%s < %s AND %s - %s > %s)".formatted(end(alias), finalThrough, start(alias), span, lostThrough)
                : "(%s <= %s AND %s > %s)".formatted(end(alias), finalThrough, start(alias), lostThrough);
    }

    private String sameKey(String left, String right) {
        List<String> groups = Objects.requireNonNullElse(layout.key(), List.<Integer>of()).stream()
                .filter(column -> column != windows.startColumn() && column != windows.endColumn())
                .map(layout.columns()::get)
                .toList();
        return ResultTables.rowText(left, groups) + " = " + ResultTables.rowText(right, groups);
    }

    private String start(String alias) {
        return windows.startColumn() < 0
                ? "(" + column(alias, windows.endColumn()) + " - " + span + ")"
                : column(alias, windows.startColumn());
    }

    private String end(String alias) {
        return windows.endColumn() < 0
                ? "(" + column(alias, windows.startColumn()) + " + " + span + ")"
                : column(alias, windows.endColumn());
    }

    private String column(String alias, int index) {
        return alias + "." + SqlText.identifier(layout.columns().get(index)) + "::timestamp";
    }
}
