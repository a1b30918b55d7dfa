package dev.weir.engine.sink;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.TableName;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * Lets only a job's latest run commit, and each batch only once. The job's row in {@code weir.jobs} has the number of
 * that run and of its last batch, and every commit begins by locking the row.
 *
 * <p>Say that run 4 is cut off while it commits batch 7. The server raises the number to 5, which waits for that commit
 * to end either way, and starts run 5 from the checkpoint that holds batch 7. If the row now says 7, run 5 skips the
 * batch; if it says 6, it writes it. Should run 4 come back with batch 8, it finds a higher number than its own and fails.
 * A lower number than its own means that PostgreSQL has gone back in time.
 *
 * @param table where the results go now, which changes when the table is published
 */
record Fence(long committedBatch, TableName table) {
    /** Keeps every other run, and every change to the job, out until the transaction ends. */
    static Fence lock(Connection transaction, JobRun run) throws SQLException {
        String query =
                "SELECT committed_batch, published, schema_name, table_name, run FROM weir.jobs WHERE id = ? AND run <= ? FOR NO KEY UPDATE";
        return Sql.first(transaction, query, row -> read(row, run), run.jobId(), run.number())
                .orElseThrow(() -> new WeirException(
                        ErrorCode.WRONG_STATE, "This run of " + run.name() + " has been stopped or replaced."));
    }

    private static Fence read(ResultSet row, JobRun run) throws SQLException {
        if (row.getLong(5) < run.number()) {
            throw wentBack();
        }
        TableName published = new TableName(row.getString(3), row.getString(4));
        return new Fence(row.getLong(1), row.getBoolean(2) ? published : TableLayout.workTable(run.jobId()));
    }

    /** Without the lock. */
    static long committedBatch(Connection connection, JobRun run) throws SQLException {
        String query = "SELECT committed_batch FROM weir.jobs WHERE id = ?";
        return Sql.first(connection, query, row -> row.getLong(1), run.jobId()).orElse(0L);
    }

    /** A passing fault. */
    static WeirException wentBack() {
        return new WeirException(ErrorCode.UNREACHABLE, "PostgreSQL has lost its latest commits, as in a failover.");
    }
}
