package dev.weir.engine.sink;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** Makes sure that a result table is still the one that was created, before Weir writes to it. */
public final class ResultGuard {
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    private ResultGuard() {}

    /** Holds off changes to the table's definition until the transaction ends, and gives the way to write it. */
    public static TableOwner lock(Connection transaction, long jobId, TableName table, TableLayout layout)
            throws SQLException {
        try {
            Sql.execute(
                    transaction,
                    "SET LOCAL lock_timeout = '5s'; LOCK TABLE ONLY " + table.sql() + " IN ROW EXCLUSIVE MODE");
        } catch (SQLException e) {
            if (LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
                throw new WeirException(
                        ErrorCode.IO_ERROR, "Another session holds a lock on the table " + table + ".", e);
            }
            if (ErrorCode.UNDEFINED_TABLE.sqlState().equals(e.getSQLState()) || "3F000".equals(e.getSQLState())) {
                throw changed(table, "was dropped or renamed");
            }
            throw e;
        }
        Optional<String> change = changeTo(transaction, jobId, table, layout);
        if (change.isPresent()) {
            throw changed(table, change.get());
        }
        return TableOwner.of(transaction, table);
    }

    /** How the table has changed so that Weir must not write to it, completing "The table …". */
    public static Optional<String> changeTo(Connection connection, long jobId, TableName table, TableLayout layout)
            throws SQLException {
        return Sql.text(
                connection,
                "SELECT how FROM weir.change_to_result(?, ?::regclass, ?, ?) how WHERE how IS NOT NULL",
                jobId,
                table.sql(),
                layout.columns().toArray(String[]::new),
                layout.postgresTypes().toArray(String[]::new));
    }

    private static WeirException changed(TableName table, String how) {
        return new WeirException(
                        ErrorCode.WRONG_STATE, "The table " + table + " " + how + ", so Weir cannot write to it.")
                .withHint("Undo that and RESUME it, or rebuild it with ALTER MATERIALIZED TABLE " + table
                        + " AS SELECT ….");
    }
}
