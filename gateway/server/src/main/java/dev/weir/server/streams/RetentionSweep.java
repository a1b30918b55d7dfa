package dev.weir.server.streams;

import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import dev.weir.engine.postgres.TableOwner;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes the rows of stored streams that are older than their retention and that every job has read. */
public final class RetentionSweep {
    private static final Logger LOG = LoggerFactory.getLogger(RetentionSweep.class);
    /** From PostgreSQL 18 on, a table's rows can be deleted only if its publications carry its generated columns. */
    private static final String UNPUBLISHED_COLUMN = "42P10";

    private static final int ROWS_PER_TRANSACTION = 200_000;

    private static final String DUE = """
            SELECT n.nspname, c.relname, c.oid, (now() - s.retention)::text,
                   (SELECT min(pg_snapshot_xmin(through)::text::bigint) FROM weir.stream_progress WHERE relation = c.oid)
            FROM weir.stored_streams s
            JOIN pg_class c ON c.oid = s.relation
            JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE s.retention IS NOT NULL
            """;

    private record Due(TableName table, long oid, String writtenBefore, long transactionsBefore) {}

    private RetentionSweep() {}

    /** The connection must be in auto-commit mode. */
    public static void run(Connection connection) throws SQLException {
        Sql.update(connection, "DELETE FROM weir.stored_streams WHERE relation NOT IN (SELECT oid FROM pg_class)");
        List<Due> streams = Sql.list(
                connection,
                DUE,
                row -> new Due(
                        new TableName(row.getString(1), row.getString(2)),
                        row.getLong(3),
                        row.getString(4),
                        row.getObject(5) == null ? Long.MAX_VALUE : row.getLong(5)));
        connection.setAutoCommit(false);
        try {
            for (Due stream : streams) {
                try {
                    while (deleteSome(connection, stream) == ROWS_PER_TRANSACTION) {
                        connection.commit();
                    }
                    connection.commit();
                } catch (SQLException e) {
                    connection.rollback();
                    LOG.warn("The old rows of {} were not deleted.{}", stream.table(), adviceOn(e), e);
                }
            }
        } finally {
            connection.setAutoCommit(true);
        }
    }

    private static String adviceOn(SQLException error) {
        return UNPUBLISHED_COLUMN.equals(error.getSQLState())
                ? " Give each publication that includes it the option publish_generated_columns = stored."
                : "";
    }

    private static long deleteSome(Connection connection, Due stream) throws SQLException {
        String table = "ONLY " + stream.table().sql();
        Sql.execute(
                connection,
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '1s'; LOCK TABLE " + table
                        + " IN ROW EXCLUSIVE MODE");
        // The name may have passed to another table.
        return TableOwner.of(connection, stream.table()).update("""
                        DELETE FROM %1$s WHERE tableoid = %2$s AND ctid = ANY (ARRAY(
                          SELECT ctid FROM %1$s WHERE weir_time < %3$s AND weir_xid < %4$s LIMIT %5$s))""".formatted(
                        table,
                        stream.oid(),
                        SqlText.literal(stream.writtenBefore()),
                        stream.transactionsBefore(),
                        ROWS_PER_TRANSACTION));
    }
}
