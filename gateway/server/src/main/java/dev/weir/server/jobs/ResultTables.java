package dev.weir.server.jobs;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Ownership;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.sink.TableLayout;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes, publishes and drops the PostgreSQL tables that hold results. */
final class ResultTables {
    /** Long enough for ordinary readers to finish; all others queue behind a statement that waits. */
    private static final String PATIENCE = "SET LOCAL lock_timeout = '10s'; ";

    /** How many rows a merge took out of a table, and how many it put in. */
    record Changes(long removed, long added) {}

    private ResultTables() {}

    static void checkCanCreate(Connection connection, TableName name, String owner) throws SQLException {
        Layouts.checkLength(name.name());
        Optional<Boolean> allowed = Sql.first(
                connection,
                "SELECT has_schema_privilege(?, oid, 'CREATE') FROM pg_namespace WHERE nspname = ?",
                row -> row.getBoolean(1),
                owner,
                name.schema());
        if (allowed.isEmpty()) {
            throw new WeirException(ErrorCode.UNDEFINED_OBJECT, "There is no schema \"" + name.schema() + "\".")
                    .near(name.schema());
        }
        if (!allowed.get()) {
            throw new WeirException(
                    ErrorCode.PERMISSION_DENIED,
                    "The role " + owner + " may not create tables in the schema " + name.schema() + ".");
        }
        if (exists(connection, name)) {
            throw new WeirException(ErrorCode.DUPLICATE_TABLE, "A table named " + name + " already exists.")
                    .withHint("Choose another name, or drop that table first.")
                    .near(name.name());
        }
    }

    static void create(Connection transaction, TableName table, TableLayout layout, boolean durable)
            throws SQLException {
        Sql.execute(
                transaction,
                "CREATE " + (durable ? "" : "UNLOGGED ") + "TABLE " + table.sql() + " (" + layout.definitions() + ")");
        Ownership.closeOff(transaction, table);
    }

    static void addKey(Connection transaction, TableName table, TableLayout layout) throws SQLException {
        if (layout.key() != null) {
            Sql.execute(
                    transaction,
                    "SET LOCAL maintenance_work_mem = '256MB'; CREATE UNIQUE INDEX %s ON %s (%s) NULLS NOT DISTINCT"
                            .formatted(SqlText.identifier(keyOf(table).name()), table.sql(), layout.keyExpressions()));
        }
    }

    /** Gives a work table its name and owner, and the grants that a table which the owner created would get. */
    static void publish(Connection transaction, TableName work, TableName name, String owner) throws SQLException {
        TableName moved = new TableName(name.schema(), work.name());
        Sql.execute(transaction, "ALTER TABLE " + work.sql() + " SET SCHEMA " + SqlText.identifier(name.schema()));
        Sql.execute(transaction, "ALTER TABLE " + moved.sql() + " RENAME TO " + SqlText.identifier(name.name()));
        Ownership.handOver(transaction, name, owner);
        if (Layouts.fits(keyOf(name).name()) && !exists(transaction, keyOf(name))) {
            Sql.execute(
                    transaction,
                    "ALTER INDEX IF EXISTS " + keyOf(moved).sql() + " RENAME TO "
                            + SqlText.identifier(keyOf(name).name()));
        }
    }

    static void copyGrants(Connection transaction, TableName from, TableName to) throws SQLException {
        grant(transaction, to, "SELECT relacl FROM pg_class WHERE oid = ?::regclass", from.sql());
    }

    private static void grant(Connection transaction, TableName table, String aclQuery, Object... parameters)
            throws SQLException {
        String grants =
                "SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, is_grantable FROM ("
                        + aclQuery + ") source (acl), aclexplode(acl)";
        for (String statement : Sql.list(
                transaction,
                grants,
                row -> "GRANT " + row.getString(1) + " ON " + table.sql() + " TO " + row.getString(2)
                        + (row.getBoolean(3) ? " WITH GRANT OPTION" : ""),
                parameters)) {
            Sql.execute(transaction, statement);
        }
    }

    /** Whether the job's table still stands under its name. One that was renamed or replaced is no longer Weir's. */
    static boolean isInPlace(Connection connection, JobInfo job) throws SQLException {
        return Sql.first(
                        connection,
                        "SELECT FROM weir.jobs WHERE id = ? AND result = to_regclass(?)",
                        row -> true,
                        job.id(),
                        job.name().sql())
                .isPresent();
    }

    /** Whether two tables have the same columns and unique indexes. */
    static boolean areAlike(Connection connection, TableName left, TableName right) throws SQLException {
        return outline(connection, left).equals(outline(connection, right));
    }

    private static List<String> outline(Connection connection, TableName table) throws SQLException {
        return Sql.list(connection, """
                (SELECT format('%I %s', attname, format_type(atttypid, atttypmod)) FROM pg_attribute
                 WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum)
                UNION ALL
                (SELECT substring(pg_get_indexdef(indexrelid) FROM ' USING btree .*') FROM pg_index
                 WHERE indrelid = ?::regclass AND indisunique ORDER BY 1)""", row -> String.valueOf(row.getString(1)), table.sql(), table.sql());
    }

    /**
     * Makes those of a table's rows that meet a condition equal to the work table's. Where there is a key, rows that
     * are already right stay untouched.
     *
     * @param condition on the table's row {@code t}
     */
    static Changes merge(Connection transaction, TableName table, TableName work, TableLayout layout, String condition)
            throws SQLException {
        String same = rowText("t", layout.columns()) + " = " + rowText("w", layout.columns());
        boolean keyed = layout.key() != null;
        // Without statistics a nested loop might be chosen, and comparing all pairs would never end.
        Sql.execute(
                transaction,
                "SET LOCAL work_mem = '64MB'; SET LOCAL enable_nestloop = off; SET LOCAL extra_float_digits = 1");
        long removed = Sql.update(
                transaction,
                "DELETE FROM " + table.sql() + " t WHERE " + condition
                        + (keyed ? " AND NOT EXISTS (SELECT FROM " + work.sql() + " w WHERE " + same + ")" : ""));
        long added = Sql.update(
                transaction,
                "INSERT INTO %1$s (%2$s) SELECT %2$s FROM %3$s w"
                                .formatted(table.sql(), SqlText.identifiers(layout.columns()), work.sql())
                        + (keyed ? " WHERE NOT EXISTS (SELECT FROM " + table.sql() + " t WHERE " + same + ")" : ""));
        return new Changes(removed, added);
    }

    /** Columns as one text, which unlike a row can be hashed with NULL equal to NULL. */
    static String rowText(String alias, List<String> columns) {
        return columns.stream()
                .map(column -> alias + "." + SqlText.identifier(column))
                .collect(Collectors.joining(", ", "ROW(", ")::text COLLATE \"C\""));
    }

    static void drop(Connection transaction, TableName table) throws SQLException {
        try {
            Sql.execute(transaction, PATIENCE + "DROP TABLE IF EXISTS " + table.sql());
        } catch (SQLException e) {
            if ("55P03".equals(e.getSQLState())) {
                throw new WeirException(ErrorCode.IN_USE, "Another session is using the table " + table + ".", e)
                        .withHint("Try again once its transaction has ended.");
            }
            throw e;
        }
    }

    /** Takes along any view that a user has made over it. */
    static void dropWork(Connection transaction, TableName work) throws SQLException {
        Sql.execute(transaction, PATIENCE + "DROP TABLE IF EXISTS " + work.sql() + " CASCADE");
    }

    private static boolean exists(Connection connection, TableName name) throws SQLException {
        return Sql.first(connection, "SELECT WHERE to_regclass(?) IS NOT NULL", row -> true, name.sql())
                .isPresent();
    }

    private static TableName keyOf(TableName table) {
        return new TableName(table.schema(), table.name() + "_key");
    }
}
