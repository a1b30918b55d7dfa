package dev.weir.engine.connector.jdbc;

import dev.weir.engine.delivery.Target;
import dev.weir.engine.delivery.TargetWriter;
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
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.flink.shaded.guava33.com.google.common.collect.Lists;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.util.RowDataUtil;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.function.ThrowingRunnable;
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
        try {
            connection = JdbcConnector.connect(target.options());
            sender.onCancel().accept(ThrowingRunnable.unchecked(() -> connection.abort(Runnable::run))::run);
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

    /** @param impatient whether to give up on a lock, as a live job does to show in its status why it waits */
    private void begin(boolean impatient) throws SQLException {
        // Servers and firewalls end connections that have been idle.
        if (!connection.isValid(10)) {
            close();
            connection = JdbcConnector.connect(target.options());
        }
        connection.setAutoCommit(false);
        Sql.execute(
                connection,
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; " + SETTINGS + "; SET LOCAL lock_timeout = "
                        + (impatient ? "'5s'" : "0") + "; SET LOCAL TIME ZONE " + SqlText.timeZone(sender.zone())
                        + "; SET CONSTRAINTS ALL IMMEDIATE");
    }

    @Override
    public Receipt lastCommit() {
        return commits == null ? Receipt.NONE : commits.receipt();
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

    private void apply(List<RowData> rows, long first, Refusals refusals) throws SQLException, IOException {
        for (Map.Entry<Integer, SQLException> refusal : apply(rows).entrySet()) {
            refused.add(first + refusal.getKey());
            refusals.add(
                    rows.get(refusal.getKey()),
                    PostgresErrors.translate(refusal.getValue()).getMessage());
        }
    }

    /** Writes the rows together, or else one by one, and gives the refusals by the places of their rows. */
    private Map<Integer, SQLException> apply(List<RowData> rows) throws SQLException {
        Map<Integer, SQLException> refusals = new TreeMap<>();
        if (attempt(() -> statements.apply(connection, rows)) == null) {
            return refusals;
        }
        SQLException unsent = attempt(() -> refusals.putAll(statements.applyEach(connection, rows)));
        if (unsent == null) {
            return refusals;
        }
        // Text that the database's encoding lacks is refused on its way in, and has to be found by halving.
        if (rows.size() > 1) {
            int half = rows.size() / 2;
            refusals.putAll(apply(rows.subList(0, half)));
            apply(rows.subList(half, rows.size())).forEach((place, refusal) -> refusals.put(half + place, refusal));
        } else if (RowDataUtil.isAccumulateMsg(rows.get(0))) {
            refusals.put(0, unsent);
            if (rows.get(0).getRowKind() == RowKind.UPDATE_AFTER) {
                rows.get(0).setRowKind(RowKind.DELETE);
                attempt(() -> statements.apply(connection, rows));
            }
        }
        return refusals;
    }

    /** Null if it was made; else it is undone, and a row was to blame. */
    private @Nullable SQLException attempt(ThrowingRunnable<SQLException> change) throws SQLException {
        Savepoint before = connection.setSavepoint();
        SQLException refusal = null;
        try {
            change.run();
        } catch (SQLException e) {
            // Keys that differ as text may be equal in the table, and one statement can't change a row twice.
            if (!PostgresErrors.refusesRow(e) && !"21000".equals(e.getSQLState())) {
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
            List<RowData> again = new ArrayList<>();
            long place = 0;
            for (RowData row : rows) {
                if (Arrays.binarySearch(places, place++) >= 0) {
                    again.add(row);
                }
            }
            for (List<RowData> some : Lists.partition(again, ROWS_AT_A_TIME)) {
                Map<Integer, SQLException> reasons = apply(some);
                for (int i = 0; i < some.size(); i++) {
                    SQLException refusal = reasons.get(i);
                    refusals.add(
                            some.get(i),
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

    @Override
    public void close() {
        IOUtils.closeQuietly(connection);
    }
}
