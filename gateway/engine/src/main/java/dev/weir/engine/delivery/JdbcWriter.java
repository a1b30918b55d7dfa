package dev.weir.engine.delivery;

import dev.weir.engine.postgres.PostgresErrors;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.postgres.SqlText;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.util.RowDataUtil;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes each batch to a {@code jdbc} target in one transaction, less the rows that PostgreSQL refuses. */
final class JdbcWriter implements TargetWriter {
    private static final int ROWS_AT_A_TIME = 5000;
    private static final int BYTES_AT_A_TIME = 4 << 20;

    /** A batch may take long, and must be on disk before Weir's own commit says that it is. */
    private static final String SETTINGS = """
            SELECT pg_catalog.set_config(name, CASE name WHEN 'synchronous_commit' THEN 'on' ELSE '0' END, true)
            FROM pg_catalog.pg_settings
            WHERE name IN ('statement_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout')
               OR name = 'synchronous_commit' AND setting = 'off'""";

    private final JdbcTarget target;
    private final Target.Sender sender;
    private final JdbcStatements statements;
    private final @Nullable CommitTable commits;
    private final LongArrayList refused = new LongArrayList();
    private volatile Connection connection;

    /** @param stays false to only find out whether it could be opened */
    JdbcWriter(JdbcTarget target, Target.Sender sender, boolean stays) {
        this.target = target;
        this.sender = sender;
        connection = connect();
        try {
            sender.onCancel().accept(this::abort);
            JdbcTable table = JdbcTable.of(target, connection);
            statements = new JdbcStatements(target, table, sender.zone());
            begin(sender.live() || !stays);
            statements.check(connection);
            commits = target.keepsLastCommit(sender) ? new CommitTable(connection, target, table, sender.id()) : null;
            if (stays) {
                connection.commit();
            }
        } catch (SQLException e) {
            close();
            throw target.failure(e).near(target.name());
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private Connection connect() {
        try {
            return target.connect();
        } catch (SQLException e) {
            throw target.failure(e).near(target.name());
        }
    }

    /** @param impatient whether to give up on a lock, as a live job does to show in its status why it waits */
    private void begin(boolean impatient) throws SQLException {
        // Servers and firewalls end connections that have been idle.
        if (!connection.isValid(10)) {
            close();
            connection = connect();
        }
        connection.setAutoCommit(false);
        Sql.execute(
                connection,
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; " + SETTINGS + "; SET LOCAL lock_timeout = "
                        + (impatient ? "'5s'" : "0") + "; SET LOCAL TIME ZONE " + SqlText.timeZone(sender.zone())
                        + "; SET CONSTRAINTS ALL IMMEDIATE");
    }

    @Override
    public long lastCommit() {
        return commits == null ? 0 : commits.number();
    }

    @Override
    public String placeOfLastCommit() {
        return Objects.requireNonNull(commits).place();
    }

    @Override
    public void write(Iterable<RowData> rows, Refusals refusals) throws IOException {
        refused.clear();
        try {
            begin(sender.live());
            List<RowData> some = new ArrayList<>();
            long first = 0;
            long bytes = 0;
            for (RowData row : rows) {
                some.add(row);
                bytes += ((BinaryRowData) row).getSizeInBytes();
                if (some.size() == ROWS_AT_A_TIME || bytes >= BYTES_AT_A_TIME) {
                    apply(some, first, refusals);
                    first += some.size();
                    some.clear();
                    bytes = 0;
                }
            }
            if (!some.isEmpty()) {
                apply(some, first, refusals);
            }
        } catch (SQLException e) {
            throw target.failure(e);
        }
    }

    /** Halves the rows until each that PostgreSQL refuses stands alone. */
    private void apply(List<RowData> rows, long first, Refusals refusals) throws SQLException, IOException {
        SQLException refusal = attempt(rows);
        if (refusal == null) {
            return;
        }
        if (rows.size() > 1) {
            int half = rows.size() / 2;
            apply(rows.subList(0, half), first, refusals);
            apply(rows.subList(half, rows.size()), first + half, refusals);
            return;
        }
        RowData row = rows.get(0);
        // A key that the table can't hold was refused when it was inserted, so there is nothing to delete.
        if (RowDataUtil.isRetractMsg(row)
                && String.valueOf(refusal.getSQLState()).startsWith("22")) {
            return;
        }
        refused.add(first);
        refusals.add(row, PostgresErrors.translate(refusal).getMessage());
        if (row.getRowKind() == RowKind.UPDATE_AFTER) {
            // The earlier value would pass for the result.
            row.setRowKind(RowKind.DELETE);
            attempt(rows);
        }
    }

    /** Null if the rows were written. */
    private @Nullable SQLException attempt(List<RowData> rows) throws SQLException {
        Savepoint before = connection.setSavepoint();
        SQLException refusal = null;
        try {
            statements.apply(connection, rows);
        } catch (SQLException e) {
            // Keys that differ as text may be equal in the table, and one statement can't change a row twice.
            if (!PostgresErrors.refusesRow(e) && !("21000".equals(e.getSQLState()) && rows.size() > 1)) {
                throw e;
            }
            connection.rollback(before);
            refusal = e;
        }
        connection.releaseSavepoint(before);
        return refusal;
    }

    @Override
    public void commit(long number) {
        try {
            if (commits != null) {
                commits.advance(connection, number, refused.toLongArray());
            }
            connection.commit();
        } catch (SQLException e) {
            throw target.failure(e);
        }
    }

    /** The reasons may quote values, so they are not kept in the target; trying the rows again tells them. */
    @Override
    public void recall(long number, Iterable<RowData> rows, Refusals refusals) throws IOException {
        long[] places = Objects.requireNonNull(commits).refused(number);
        try {
            begin(true);
            long place = 0;
            for (RowData row : rows) {
                if (Arrays.binarySearch(places, place++) >= 0) {
                    SQLException refusal = attempt(List.of(row));
                    refusals.add(
                            row,
                            refusal == null
                                    ? "PostgreSQL refused the row."
                                    : PostgresErrors.translate(refusal).getMessage());
                }
            }
            connection.rollback();
        } catch (SQLException e) {
            throw target.failure(e);
        }
    }

    private void abort() throws IOException {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(connection);
    }
}
