package dev.weir.engine.connector.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a reader on one run of one primary. After a failover or a crash, rows that it has read may be gone, so it starts
 * again from its checkpoint, which is then checked.
 */
final class ServerRun {
    /** Recovery from a crash keeps the postmaster, but resets the statistics. */
    private static final String LOOK = """
            SELECT pg_current_snapshot()::text, pg_is_in_recovery(),
                   concat(extract(epoch FROM pg_postmaster_start_time()), extract(epoch FROM pg_stat_get_bgwriter_stat_reset_time()))""";

    private @Nullable String run;

    Snapshot snapshot(Connection connection) throws SQLException {
        return Sql.one(connection, LOOK, row -> {
            if (row.getBoolean(2)) {
                throw new WeirException(ErrorCode.UNREACHABLE, "PostgreSQL is a standby that has yet to be promoted.");
            }
            if (run != null && !run.equals(row.getString(3))) {
                throw new WeirException(ErrorCode.UNREACHABLE, "PostgreSQL has restarted or failed over.");
            }
            run = row.getString(3);
            return Snapshot.parse(row.getString(1));
        });
    }
}
