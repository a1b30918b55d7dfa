package dev.weir.server.job.history;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.sink.TableLayout;
import dev.weir.server.job.storage.ResultTables;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives a published table the columns and key of its new query. The table itself stays, and so does all that users have
 * attached to it. What PostgreSQL could change only by dropping some of that is refused.
 */
final class Reshaping {
    /** All that depends on a column, but for its own default and NOT NULL. */
    private static final String DEPENDENTS = """
            SELECT DISTINCT coalesce(
                (SELECT pg_describe_object('pg_class'::regclass, ev_class, 0) FROM pg_rewrite
                 WHERE d.classid = 'pg_rewrite'::regclass AND oid = d.objid),
                pg_describe_object(d.classid, d.objid, 0))
            FROM pg_depend d JOIN pg_attribute a ON (a.attrelid, a.attnum) = (d.refobjid, d.refobjsubid)
            WHERE d.refclassid = 'pg_class'::regclass AND a.attrelid = ?::regclass AND a.attname = ?
              AND (NOT ? OR d.classid = ANY ('{pg_rewrite, pg_policy, pg_trigger, pg_proc, pg_publication_rel, pg_attrdef}'::regclass[]))
              AND NOT EXISTS (SELECT FROM pg_attrdef
                              WHERE d.classid = 'pg_attrdef'::regclass AND oid = d.objid AND adnum = a.attnum)
              AND NOT EXISTS (SELECT FROM pg_constraint
                              WHERE d.classid = 'pg_constraint'::regclass AND oid = d.objid AND contype = 'n')
            ORDER BY 1""";

    private static final String TYPES =
            "SELECT attname, format_type(atttypid, atttypmod) FROM pg_attribute WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped";

    private final Connection transaction;
    private final TableOwner owner;
    private final TableName table;
    private final TableLayout layout;
    private final Map<String, String> types;
    private final List<String> added;
    private final List<String> dropped;
    private final List<String> retyped;

    /** @param oldColumns those of the old query. Any others are the owner's own. */
    Reshaping(Connection transaction, TableOwner owner, TableName table, List<String> oldColumns, TableLayout layout)
            throws SQLException {
        this.transaction = transaction;
        this.owner = owner;
        this.table = table;
        this.layout = layout;
        types = Sql.list(transaction, TYPES, row -> Map.entry(row.getString(1), row.getString(2)), table.sql()).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        added = layout.columns().stream()
                .filter(column -> !types.containsKey(column))
                .toList();
        dropped = oldColumns.stream()
                .filter(column -> types.containsKey(column) && !layout.columns().contains(column))
                .toList();
        retyped = layout.columns().stream()
                .filter(column -> types.containsKey(column) && !newType(column).equals(types.get(column)))
                .toList();
    }

    List<String> added() {
        return added;
    }

    /** Leaves the rows. {@link #addKey} makes the new index. */
    void dropKey(@Nullable List<String> oldKey) throws SQLException {
        if (oldKey != null) {
            for (String index : ResultTables.keyIndexes(transaction, table, oldKey)) {
                ResultTables.patiently(transaction, table, "DROP INDEX " + index);
            }
        }
    }

    /** @param kept which rows {@code t} must keep their values; null for none */
    void changeColumns(@Nullable String kept) throws SQLException {
        if (added.isEmpty() && dropped.isEmpty() && retyped.isEmpty()) {
            return;
        }
        ResultTables.patiently(transaction, table, "LOCK ONLY " + table.sql());
        for (String column : dropped) {
            refuseIfUsed(column, false, "The new query has no column \"" + column + "\"");
        }
        for (String column : retyped) {
            String change = "The column \"%s\" would change from %s to %s";
            refuseIfUsed(column, true, change.formatted(column, types.get(column), newType(column)));
        }
        alter(added.stream()
                .map(column -> "ADD " + SqlText.identifier(column) + " " + newType(column))
                .toList());
        List<String> changes = new ArrayList<>();
        for (String column : retyped) {
            changes.add("ALTER %s TYPE %s USING %s"
                    .formatted(SqlText.identifier(column), newType(column), conversion(column, kept)));
        }
        dropped.forEach(column -> changes.add("DROP " + SqlText.identifier(column)));
        alter(changes);
    }

    /** Once the table has its new rows. */
    void addKey() throws SQLException {
        if (layout.index() != null
                && ResultTables.keyIndexes(transaction, table, layout.keyColumns())
                        .isEmpty()) {
            owner.execute(ResultTables.keyDefinition(transaction, table, layout));
        }
    }

    /** Rows that will be replaced anyway go first if their values don't fit. */
    private String conversion(String column, @Nullable String kept) throws SQLException {
        String cast = SqlText.identifier(column) + "::" + newType(column);
        if (fits(column, "true")) {
            return cast;
        }
        if (kept != null && !fits(column, kept)) {
            throw new WeirException(
                            ErrorCode.DATA_LOST,
                            "The column \"%s\" of %s holds values that %s cannot, in windows that the source can no longer give."
                                    .formatted(column, table, newType(column)))
                    .withHint("CAST it to its present type, " + types.get(column) + ", or give it another name.");
        }
        owner.update("DELETE FROM " + table.sql() + " t" + (kept == null ? "" : " WHERE NOT " + kept));
        return kept == null ? "NULL" : cast;
    }

    /** Whether the rows' values come back the same from the new type. */
    private boolean fits(String column, String rows) throws SQLException {
        Savepoint before = transaction.setSavepoint();
        try {
            String misfit =
                    "SELECT 1 FROM %1$s t WHERE CASE WHEN %2$s THEN t.%3$s::%4$s::%5$s IS DISTINCT FROM t.%3$s END LIMIT 1";
            return owner.evaluate(misfit.formatted(
                            table.sql(), rows, SqlText.identifier(column), newType(column), types.get(column)))
                    == 0;
        } catch (SQLException e) {
            // A value is out of range, or there is no such cast or comparison.
            if (!String.valueOf(e.getSQLState()).matches("22...|42846|42883")) {
                throw e;
            }
            transaction.rollback(before);
            return false;
        }
    }

    private void alter(List<String> changes) throws SQLException {
        if (!changes.isEmpty()) {
            owner.execute("ALTER TABLE " + table.sql() + " " + String.join(", ", changes));
        }
    }

    /** @param stays whether only its type changes, which indexes and constraints follow */
    private void refuseIfUsed(String column, boolean stays, String change) throws SQLException {
        List<String> users = Sql.list(transaction, DEPENDENTS, row -> row.getString(1), table.sql(), column, stays);
        if (!users.isEmpty()) {
            throw new WeirException(
                            ErrorCode.HAS_DEPENDENTS,
                            "%s, and %s %s on it."
                                    .formatted(
                                            change,
                                            String.join(" and ", users),
                                            users.size() == 1 ? "depends" : "depend"))
                    .withHint("Keep \"%s\" in the query with its type, %s, or drop what depends on it first."
                            .formatted(column, types.get(column)));
        }
    }

    private String newType(String column) {
        return layout.postgresTypes().get(layout.columns().indexOf(column));
    }
}
