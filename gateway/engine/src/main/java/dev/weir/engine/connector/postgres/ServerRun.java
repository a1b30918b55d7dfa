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

    private record Look(Snapshot snapshot, boolean standby, String run) {}

    private @Nullable String run;

    Snapshot snapshot(Connection connection) throws SQLException {
        Look look = Sql.one(
                connection,
                LOOK,
                row -> new Look(Snapshot.parse(row.getString(1)), row.getBoolean(2), row.getString(3)));
        if (look.standby()) {
            throw new WeirException(ErrorCode.UNREACHABLE, "PostgreSQL is a standby that has yet to be promoted.");
        }
        if (run != null && !run.equals(look.run())) {
            throw new WeirException(ErrorCode.UNREACHABLE, "PostgreSQL has restarted or failed over.");
        }
        run = look.run();
        return look.snapshot();
    }
}
