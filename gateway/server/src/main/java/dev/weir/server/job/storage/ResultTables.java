package dev.weir.server.job.storage;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import dev.weir.engine.sink.TableLayout;
import dev.weir.server.catalog.Names;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Makes, publishes and drops the PostgreSQL tables that hold results. */
public final class ResultTables {
    /** Long enough for ordinary readers to finish; all others queue behind a statement that waits. */
    private static final String PATIENCE = "SET LOCAL lock_timeout = '10s'; ";

    private ResultTables() {}

    public static void checkCanCreate(Connection connection, TableName name, String owner) throws SQLException {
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

    public static void create(Connection transaction, TableName table, TableLayout layout, boolean durable)
            throws SQLException {
        Sql.execute(
                transaction,
                "CREATE " + (durable ? "" : "UNLOGGED ") + "TABLE " + table.sql() + " (" + layout.definitions() + ")");
        TableOwner.closeOff(transaction, table);
        if (durable) {
            // Without one, a publication would stop its updates. The key can't be one, as it may hold NULL.
            Sql.execute(transaction, "ALTER TABLE " + table.sql() + " REPLICA IDENTITY FULL");
        }
    }

    public static void addKey(Connection transaction, TableName table, TableLayout layout) throws SQLException {
        if (layout.index() != null) {
            Sql.execute(
                    transaction,
                    "SET LOCAL maintenance_work_mem = '256MB'; " + keyDefinition(transaction, table, layout));
        }
    }

    /** PostgreSQL names the index if the usual name is taken or too long. */
    public static String keyDefinition(Connection connection, TableName table, TableLayout layout) throws SQLException {
        TableName index = keyOf(table);
        return "CREATE %s INDEX %s ON %s (%s) NULLS NOT DISTINCT"
                .formatted(
                        layout.key() == null ? "" : "UNIQUE",
                        Names.fits(index.name()) && !exists(connection, index) ? SqlText.identifier(index.name()) : "",
                        table.sql(),
                        layout.keyExpressions());
    }

    /** The indexes that {@link #addKey} would make for these columns, as SQL. */
    public static List<String> keyIndexes(Connection connection, TableName table, List<String> key)
            throws SQLException {
        return Sql.list(connection, """
                SELECT indexrelid::regclass::text FROM pg_index
                WHERE indrelid = ?::regclass AND indnullsnotdistinct AND indisvalid AND indpred IS NULL
                  AND coalesce(pg_get_expr(indexprs, indrelid), '(0 = 0)') = '(0 = 0)'
                  AND ARRAY(SELECT name FROM unnest(?::name[]) name ORDER BY 1)
                    = ARRAY(SELECT attname FROM pg_attribute WHERE attrelid = indrelid AND attnum = ANY (indkey) ORDER BY 1)""", row -> row.getString(1), table.sql(), key.toArray(String[]::new));
    }

    /** Gives a work table its name and owner, and the grants that a table which the owner created would get. */
    public static void publish(Connection transaction, TableName work, TableName name, String owner)
            throws SQLException {
        TableName moved = new TableName(name.schema(), work.name());
        Sql.execute(transaction, "ALTER TABLE " + work.sql() + " SET SCHEMA " + SqlText.identifier(name.schema()));
        Sql.execute(transaction, "ALTER TABLE " + moved.sql() + " RENAME TO " + SqlText.identifier(name.name()));
        TableOwner.handOver(transaction, name, owner);
        if (Names.fits(keyOf(name).name()) && !exists(transaction, keyOf(name))) {
            Sql.execute(
                    transaction,
                    "ALTER INDEX IF EXISTS " + keyOf(moved).sql() + " RENAME TO "
                            + SqlText.identifier(keyOf(name).name()));
        }
    }

    /** Whether the job's table still stands under its name. One that was renamed or replaced is no longer Weir's. */
    public static boolean isInPlace(Connection connection, JobInfo job) throws SQLException {
        return Sql.exists(
                connection,
                "SELECT FROM weir.jobs WHERE id = ? AND result = to_regclass(?)",
                job.id(),
                job.name().sql());
    }

    public static void drop(Connection transaction, TableName table) throws SQLException {
        patiently(transaction, table, "DROP TABLE IF EXISTS " + table.sql());
    }

    /** Runs a statement that locks the table. */
    public static void patiently(Connection transaction, TableName table, String statement) throws SQLException {
        try {
            Sql.execute(transaction, PATIENCE + statement);
        } catch (SQLException e) {
            if ("55P03".equals(e.getSQLState())) {
                throw new WeirException(ErrorCode.IN_USE, "Another session is using the table " + table + ".", e)
                        .withHint("Try again once its transaction has ended.");
            }
            throw e;
        }
    }

    /** Takes along any view that a user has made over it. */
    public static void dropWork(Connection transaction, TableName work) throws SQLException {
        Sql.execute(transaction, PATIENCE + "DROP TABLE IF EXISTS " + work.sql() + " CASCADE");
    }

    private static boolean exists(Connection connection, TableName name) throws SQLException {
        return Sql.exists(connection, "SELECT WHERE to_regclass(?) IS NOT NULL", name.sql());
    }

    private static TableName keyOf(TableName table) {
        return new TableName(table.schema(), table.name() + "_key");
    }
}
