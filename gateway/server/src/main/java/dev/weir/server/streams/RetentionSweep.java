package dev.weir.server.streams;

import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import dev.weir.engine.postgres.TableName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes the rows of stored streams that are older than their retention and that every job has read. */
final class RetentionSweep {
    private static final Logger LOG = LoggerFactory.getLogger(RetentionSweep.class);
    private static final int ROWS_PER_TRANSACTION = 200_000;

    private static final String DUE = """
            SELECT n.nspname, c.relname, c.oid, pg_get_userbyid(c.relowner), (now() - s.retention)::text,
                   (SELECT min(pg_snapshot_xmin(through)::text::bigint) FROM weir.stream_progress WHERE relation = c.oid)
            FROM weir.stored_streams s
            JOIN pg_class c ON c.oid = s.relation
            JOIN pg_namespace n ON n.oid = c.relnamespace
            WHERE s.retention IS NOT NULL
            """;

    /** A trigger or rule of an analyst's would run on Weir's own connection. */
    private static final String RUNS_OWNERS_CODE = """
            SELECT NOT pg_has_role(relowner, 'weir_admin', 'MEMBER') AND (relhasrules OR EXISTS (
                SELECT FROM pg_trigger WHERE tgrelid = c.oid AND tgtype & 8 <> 0
                    AND (tgfoid <> 'weir.guard_stream_removal'::regproc OR tgqual IS NOT NULL)))
            FROM pg_class c WHERE c.oid = ? AND c.oid = to_regclass(?)
            """;

    private record Due(TableName table, long oid, String owner, String writtenBefore, long transactionsBefore) {}

    private RetentionSweep() {}

    static void run(Connection connection) throws SQLException {
        Sql.update(connection, "DELETE FROM weir.stored_streams WHERE relation NOT IN (SELECT oid FROM pg_class)");
        List<Due> streams = Sql.list(
                connection,
                DUE,
                row -> new Due(
                        new TableName(row.getString(1), row.getString(2)),
                        row.getLong(3),
                        row.getString(4),
                        row.getString(5),
                        row.getObject(6) == null ? Long.MAX_VALUE : row.getLong(6)));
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
                    LOG.warn("The old rows of {} were not deleted", stream.table(), e);
                }
            }
        } finally {
            connection.setAutoCommit(true);
        }
    }

    private static long deleteSome(Connection connection, Due stream) throws SQLException {
        String table = "ONLY " + stream.table().sql();
        String name = stream.table().sql();
        Sql.execute(
                connection,
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '1s'; LOCK TABLE " + table
                        + " IN ROW EXCLUSIVE MODE");
        if (Sql.first(connection, RUNS_OWNERS_CODE, row -> row.getBoolean(1), stream.oid(), name)
                .orElse(true)) {
            LOG.warn(
                    "The old rows of {} are kept, because its owner replaced it or added a trigger or rule",
                    stream.table());
            return 0;
        }
        Sql.execute(
                connection,
                "SELECT weir.read_as(" + SqlText.literal(stream.owner()) + ", " + SqlText.literal(name) + ")");
        return Sql.update(
                connection,
                "DELETE FROM " + table + " WHERE ctid = ANY (ARRAY(SELECT ctid FROM " + table
                        + " WHERE weir_time < ?::timestamptz AND weir_xid < ? LIMIT " + ROWS_PER_TRANSACTION + "))",
                stream.writtenBefore(),
                stream.transactionsBefore());
    }
}
