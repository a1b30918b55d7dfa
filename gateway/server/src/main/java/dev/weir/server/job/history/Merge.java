package dev.weir.server.job.history;

import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.sink.TableLayout;
import dev.weir.server.job.run.Drafts.Draft;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Makes some of a result's rows equal to those of a work table. Conditions name the result's row {@code t}, and the work
 * table's {@code w}.
 */
record Merge(Connection transaction, TableOwner owner, String table, String work, TableLayout layout) {
    /** Until the transaction ends, the sessions of the work table that were left out. */
    static final TableName LEFT_OUT = new TableName("pg_temp", "weir_left_out");

    /** How many rows went out of the table, and how many came in. An update counts as both. */
    record Changes(long removed, long added) {}

    static Merge begin(Connection transaction, TableOwner owner, TableName table, Draft draft) throws SQLException {
        owner.share(draft.work());
        // Without statistics a nested loop might be chosen, and comparing all pairs would never end.
        Sql.execute(
                transaction,
                "SET LOCAL work_mem = '64MB'; SET LOCAL enable_nestloop = off; SET LOCAL extra_float_digits = 1");
        return new Merge(transaction, owner, table.sql(), draft.work().sql(), draft.layout());
    }

    /** Columns as one text, which unlike a row can be hashed with NULL equal to NULL. */
    static String rowText(String alias, List<String> columns) {
        return row(alias, columns) + "::text COLLATE \"C\"";
    }

    private static String row(String alias, List<String> columns) {
        return columns.stream()
                .map(column -> alias + "." + SqlText.identifier(column))
                .collect(Collectors.joining(", ", "ROW(", ")"));
    }

    /**
     * Sessions that touch are one, so a session stays or is left out with any that it touches.
     *
     * @param mayChange the condition on a row, by its alias, that its window may be replaced
     * @param sessionWaits the condition on a session of the work table that it must be left out all the same
     */
    Changes windows(ResultWindows windows, UnaryOperator<String> mayChange, String sessionWaits) throws SQLException {
        String replaceable = mayChange.apply("t");
        if (!windows.sessions()) {
            Sql.execute(transaction, "DELETE FROM " + work + " w WHERE NOT " + mayChange.apply("w"));
            return rows(replaceable);
        }
        Sql.execute(transaction, "CREATE TEMP TABLE %s (LIKE %s) ON COMMIT DROP".formatted(LEFT_OUT.sql(), work));
        owner.share(LEFT_OUT);
        leaveOut("NOT " + mayChange.apply("w"));
        leaveOut(sessionWaits);
        leaveOut(
                "EXISTS (SELECT FROM %s t WHERE NOT %s AND %s)".formatted(table, replaceable, windows.touch("t", "w")));
        return rows("%s AND NOT EXISTS (SELECT FROM %s u WHERE %s)"
                .formatted(replaceable, LEFT_OUT.sql(), windows.touch("t", "u")));
    }

    /**
     * Where there is a key, rows that are right stay untouched and the others are updated, so that triggers, foreign keys
     * and columns that the owner has added see what has really changed.
     */
    Changes rows(String replaceable) throws SQLException {
        String insert = layout.insert(table, work + " w");
        String delete = "DELETE FROM " + table + " t WHERE " + replaceable;
        if (layout.key() == null) {
            return new Changes(owner.update(delete), owner.update(insert));
        }
        String sameKey = rowText("t", layout.keyColumns()) + " = " + rowText("w", layout.keyColumns());
        long deleted = owner.update(delete + " AND NOT EXISTS (SELECT FROM " + work + " w WHERE " + sameKey + ")");
        List<String> values = layout.valueColumns();
        String update = "UPDATE %s t SET (%s) = %s FROM %s w WHERE %s AND %s <> %s"
                .formatted(
                        table,
                        SqlText.identifiers(values),
                        row("w", values),
                        work,
                        sameKey,
                        rowText("t", values),
                        rowText("w", values));
        long updated = values.isEmpty() ? 0 : owner.update(update);
        long inserted = owner.update(insert + " WHERE NOT EXISTS (SELECT FROM " + table + " t WHERE " + sameKey + ")");
        return new Changes(deleted + updated, inserted + updated);
    }

    private void leaveOut(String condition) throws SQLException {
        owner.update("INSERT INTO %s SELECT * FROM %s w WHERE %s".formatted(LEFT_OUT.sql(), work, condition));
        owner.update("DELETE FROM %s w WHERE %s".formatted(work, condition));
    }
}
