package dev.weir.engine.sink;

import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Applies one batch to a live result table. New rows are copied straight in. Changes are copied to a temporary table,
 * where PostgreSQL keeps the last of each key, so that no batch has to fit in memory.
 */
final class ResultWriter {
    private static final String CHANGES = "pg_temp.weir_changes";
    // Result columns have lower-case names, so these can't clash with them.
    private static final String ORDER = "\"Order\"";
    private static final String GONE = "Gone";

    private final Connection transaction;
    private final SinkTarget target;
    private final TableLayout layout;
    private final TableName table;

    ResultWriter(Connection transaction, SinkTarget target, TableLayout layout, TableName table) {
        this.transaction = transaction;
        this.target = target;
        this.layout = layout;
        this.table = table;
    }

    /** Returns how many rows PostgreSQL refused. They are set aside, and the others are written. */
    long write(Batch batch) throws IOException, SQLException {
        if (batch.inserts().isEmpty() && batch.changes().isEmpty()) {
            return 0;
        }
        boolean copied = true;
        Savepoint beforeCopy = transaction.setSavepoint();
        try {
            batch.inserts().copyInto(transaction, table.sql(), layout.columns());
        } catch (SQLException e) {
            undoRefusal(e, beforeCopy);
            copied = false;
        }
        if (copied && batch.changes().isEmpty()) {
            return 0;
        }
        Sql.execute(
                transaction,
                "CREATE TEMP TABLE %s (%s bigint GENERATED ALWAYS AS IDENTITY (CACHE 100000), %s boolean DEFAULT false, %s) ON COMMIT DROP"
                        .formatted(CHANGES, ORDER, SqlText.identifier(GONE), layout.definitions()));
        if (!copied) {
            batch.inserts().copyInto(transaction, CHANGES, layout.columns());
        }
        List<String> changeColumns = new ArrayList<>(layout.columns());
        changeColumns.add(0, GONE);
        batch.changes().copyInto(transaction, CHANGES, changeColumns);
        return apply(
                1,
                Sql.first(transaction, "SELECT max(" + ORDER + ") FROM " + CHANGES, row -> row.getLong(1))
                        .orElseThrow());
    }

    /** Applies a range of the changes, halving it until each row that PostgreSQL refuses stands alone. */
    private long apply(long first, long last) throws SQLException {
        String range = ORDER + " BETWEEN " + first + " AND " + last;
        Savepoint before = transaction.setSavepoint();
        try {
            if (layout.key() == null) {
                Sql.execute(transaction, insertFrom(CHANGES + " WHERE " + range));
            } else {
                applyByKey(range);
            }
            transaction.releaseSavepoint(before);
            return 0;
        } catch (SQLException e) {
            undoRefusal(e, before);
            if (first == last) {
                setAside(first, e);
                return 1;
            }
            Sql.execute(
                    transaction, "CREATE INDEX IF NOT EXISTS weir_changes_order ON " + CHANGES + " (" + ORDER + ")");
            long middle = (first + last) / 2;
            return apply(first, middle) + apply(middle + 1, last);
        }
    }

    /** Every key that is ever deleted goes first; those whose last change is an upsert then come back. */
    private void applyByKey(String range) throws SQLException {
        List<String> key = layout.keyColumns().stream().map(SqlText::identifier).toList();
        String gone = SqlText.identifier(GONE);
        String nullPattern = key.stream()
                .map(column -> "c." + column + " IS NULL")
                .collect(Collectors.joining(", ", "ARRAY[", "]::boolean[]"));
        String deletes = CHANGES + " c WHERE c." + gone + " AND " + range;
        // "IS NOT DISTINCT FROM" can't use an index, so each pattern of NULLs gets a statement of its own.
        for (Boolean[] nulls : Sql.list(transaction, "SELECT DISTINCT " + nullPattern + " FROM " + deletes, row ->
                (Boolean[]) row.getArray(1).getArray())) {
            String matches = IntStream.range(0, key.size())
                    .mapToObj(i -> (nulls[i] ? " AND t.%1$s IS NULL AND c.%1$s IS NULL" : " AND t.%1$s = c.%1$s")
                            .formatted(key.get(i)))
                    .collect(Collectors.joining());
            Sql.execute(
                    transaction,
                    "SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off; DELETE FROM " + table.sql()
                            + " t USING " + deletes + matches);
        }
        String assignments = layout.columns().stream()
                .filter(column -> !layout.keyColumns().contains(column))
                .map(column -> "%1$s = excluded.%1$s".formatted(SqlText.identifier(column)))
                .collect(Collectors.joining(", "));
        String latest =
                "(SELECT DISTINCT ON (%1$s) * FROM %2$s WHERE %3$s ORDER BY %1$s, %4$s DESC) latest WHERE NOT %5$s"
                        .formatted(layout.keyExpressions(), CHANGES, range, ORDER, gone);
        Sql.execute(
                transaction,
                insertFrom(latest) + " ON CONFLICT (" + layout.keyExpressions() + ") DO "
                        + (assignments.isEmpty() ? "NOTHING" : "UPDATE SET " + assignments));
    }

    private String insertFrom(String source) {
        return "INSERT INTO %1$s (%2$s) SELECT %2$s FROM %3$s"
                .formatted(table.sql(), SqlText.identifiers(layout.columns()), source);
    }

    private void setAside(long order, SQLException refusal) throws SQLException {
        Sql.update(
                transaction,
                "INSERT INTO weir.job_rejected_rows (job_id, source, position, raw, reason)"
                        + " SELECT ?, ?, ?, to_jsonb(c.*) - 'Order' - 'Gone', ? FROM " + CHANGES + " c WHERE " + ORDER
                        + " = ?",
                target.jobId(),
                target.name(),
                LedgerStore.RESULT,
                PostgresErrors.translate(refusal).getMessage(),
                order);
    }

    private void undoRefusal(SQLException error, Savepoint savepoint) throws SQLException {
        if (!PostgresErrors.refusesRow(error)) {
            throw error;
        }
        transaction.rollback(savepoint);
        transaction.releaseSavepoint(savepoint);
    }
}
