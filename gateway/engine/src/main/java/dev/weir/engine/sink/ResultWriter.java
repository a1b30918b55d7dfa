package dev.weir.engine.sink;

import dev.weir.engine.ledger.RefusedResults;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Applies one batch to a live result table, as its owner. Rows are copied to a temporary table, where PostgreSQL keeps
 * the last change to each key, so that no batch has to fit in memory. New rows skip that table if they may.
 */
record ResultWriter(Connection transaction, SinkTarget target, TableLayout layout, TableName table) {
    /** {@code weir.apply_changes} knows this table, and the first two of these columns, by name. */
    private static final TableName CHANGES = new TableName("pg_temp", "weir_changes");

    // Result columns have lower-case names, so these can't clash with them.
    private static final String ORDER = "\"Order\"";
    private static final String REFUSAL = "\"Refusal\"";
    private static final String GONE = "Gone";

    /** Returns how many rows PostgreSQL refused. They are set aside, and the others are written. */
    long write(Batch batch) throws IOException, SQLException {
        TableOwner owner = ResultGuard.lock(transaction, target.jobId(), table, layout);
        boolean copied = batch.inserts().isEmpty()
                || owner.tryCopy(() -> batch.inserts().copyInto(transaction, table.sql(), layout.columns()));
        if (copied && batch.changes().isEmpty()) {
            return 0;
        }
        Sql.execute(
                transaction,
                "CREATE TEMP TABLE %s (%s bigint GENERATED ALWAYS AS IDENTITY (CACHE 100000), %s boolean DEFAULT false, %s, %s text) ON COMMIT DROP"
                        .formatted(CHANGES.sql(), ORDER, SqlText.identifier(GONE), layout.definitions(), REFUSAL));
        TableOwner.closeOff(transaction, CHANGES);
        owner.share(CHANGES);

        List<String> statements = new ArrayList<>();
        long inserts = copied ? 0 : batch.inserts().copyInto(transaction, CHANGES.sql(), layout.columns());
        if (inserts > 0) {
            statements.add(layout.insert(table.sql(), CHANGES.sql() + " WHERE " + ORDER + " <= " + inserts));
        }
        List<String> changeColumns = new ArrayList<>(layout.columns());
        changeColumns.add(0, GONE);
        long changes = batch.changes().copyInto(transaction, CHANGES.sql(), changeColumns);
        if (changes > 0) {
            statements.addAll(statementsFor(ORDER + " > " + inserts));
        }
        return owner.attempt(() -> owner.update(statements)) ? 0 : writeAroundRefusals(owner, inserts + changes);
    }

    private long writeAroundRefusals(TableOwner owner, long rows) throws SQLException {
        Sql.execute(transaction, "CREATE INDEX ON " + CHANGES.sql() + " (" + ORDER + ")");
        long refused = owner.evaluate("weir.apply_changes(%s, 1, %s)"
                .formatted(TableOwner.arrayOf(statementsFor(ORDER + " BETWEEN $1 AND $2")), rows));
        Sql.update(
                transaction,
                """
                INSERT INTO weir.job_rejected_rows (job_id, source, position, raw, reason)
                SELECT ?, ?, ?, to_jsonb(c.*) - '{Order, Gone, Refusal}'::text[], 'PostgreSQL refused: ' || %2$s || '.'
                FROM %1$s c WHERE %2$s IS NOT NULL ORDER BY %3$s""".formatted(CHANGES.sql(), REFUSAL, ORDER),
                target.jobId(),
                target.name(),
                RefusedResults.POSITION);
        return refused;
    }

    /** Only each key's last change counts, so a trigger sees a corrected row as an update. */
    private List<String> statementsFor(String range) throws SQLException {
        if (layout.key() == null) {
            return List.of(layout.insert(table.sql(), CHANGES.sql() + " WHERE " + range));
        }
        List<String> statements = new ArrayList<>();
        List<String> key = layout.keyColumns().stream().map(SqlText::identifier).toList();
        String gone = SqlText.identifier(GONE);
        String nullPattern = key.stream()
                .map(column -> "c." + column + " IS NULL")
                .collect(Collectors.joining(", ", "ARRAY[", "]::boolean[]"));
        String latest = "(SELECT DISTINCT ON (%1$s) * FROM %2$s WHERE %3$s ORDER BY %1$s, %4$s DESC) c"
                .formatted(layout.keyExpressions(), CHANGES.sql(), range, ORDER);
        String deletes = CHANGES.sql() + " c WHERE c." + gone;
        // "IS NOT DISTINCT FROM" can't use an index, so each pattern of NULLs gets a statement of its own.
        for (Boolean[] nulls : Sql.list(transaction, "SELECT DISTINCT " + nullPattern + " FROM " + deletes, row ->
                (Boolean[]) row.getArray(1).getArray())) {
            String matches = IntStream.range(0, key.size())
                    .mapToObj(i -> (nulls[i] ? " AND t.%1$s IS NULL AND c.%1$s IS NULL" : " AND t.%1$s = c.%1$s")
                            .formatted(key.get(i)))
                    .collect(Collectors.joining());
            statements.add("DELETE FROM " + table.sql() + " t USING " + latest + " WHERE c." + gone + matches);
        }
        if (!statements.isEmpty()) {
            Sql.execute(transaction, "SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off");
        }
        String assignments = layout.valueColumns().stream()
                .map(column -> "%1$s = excluded.%1$s".formatted(SqlText.identifier(column)))
                .collect(Collectors.joining(", "));

        statements.add(
                layout.insert(table.sql(), latest + " WHERE NOT " + gone) + " ON CONFLICT (" + layout.keyExpressions()
                        + ") DO " + (assignments.isEmpty() ? "NOTHING" : "UPDATE SET " + assignments));
        return statements;
    }
}
