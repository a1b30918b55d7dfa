package dev.weir.engine.sink;

import dev.weir.engine.format.StorableText;
import dev.weir.engine.ledger.LedgerEntry.LateRow;
import dev.weir.engine.ledger.LedgerEntry.PartitionProgress;
import dev.weir.engine.ledger.LedgerEntry.RejectedRow;
import dev.weir.engine.ledger.LedgerEntry.SourceProgress;
import dev.weir.engine.pgtype.CopyBuffer;
import dev.weir.engine.pgtype.PostgresTime;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A job's own rows in the {@code weir} schema, which its sink writes with Weir's privileges. */
final class LedgerStore {
    private static final List<String> LATE_COLUMNS = List.of("job_id", "source", "event_time", "watermark", "data");
    private static final List<String> REJECTED_COLUMNS = List.of("job_id", "source", "position", "raw", "reason");

    private final SinkTarget target;
    private final CopyBuffer out = new CopyBuffer();

    LedgerStore(SinkTarget target) {
        this.target = target;
    }

    /** Encodes the row for {@link #write}. */
    void spool(LateRow late, Spool rows) throws IOException {
        out.putShort(LATE_COLUMNS.size());
        out.longField(target.jobId());
        out.textField(late.source());
        out.longField(PostgresTime.micros(target.clock().wallMillis(late.eventTime())));
        out.longField(PostgresTime.micros(target.clock().wallMillis(late.watermark())));
        out.jsonbField(late.json());
        rows.write(out.drain());
    }

    void spool(RejectedRow rejected, Spool rows) throws IOException {
        out.putShort(REJECTED_COLUMNS.size());
        out.longField(target.jobId());
        out.textField(rejected.source());
        out.textField(StorableText.of(rejected.position()));
        out.textField(StorableText.of(rejected.raw()));
        out.textField(StorableText.of(rejected.reason()));
        rows.write(out.drain());
    }

    void write(Connection transaction, long batchNumber, Batch batch, Progress progress, long refusedResults)
            throws IOException, SQLException {
        batch.lateRows().copyInto(transaction, "weir.job_late_rows", LATE_COLUMNS);
        copyRejected(transaction, batch.rejectedRows());
        EventClock clock = target.clock();
        Progress.Counts added = progress.added();
        Sql.update(
                transaction,
                """
                UPDATE weir.jobs SET committed_batch = ?, committed_at = clock_timestamp(), error = NULL,
                  commit_ms = extract(epoch FROM clock_timestamp() - now()) * 1000,
                  rows_in = rows_in + ?, rows_corrected = rows_corrected + ?, rows_too_late = rows_too_late + ?,
                  rows_rejected = rows_rejected + ?, rows_written = rows_written + ?,
                  watermark = ?::timestamp, final_through = ?::timestamp, lost_through = ?::timestamp,
                  served_request = greatest(served_request, ?), state_bytes = ?, waiting_for = ?, notices = ?
                WHERE id = ?""",
                batchNumber,
                added.read(),
                added.corrected(),
                added.tooLate(),
                added.rejected() + refusedResults,
                added.written() - refusedResults,
                clock.timestamp(progress.watermark()),
                clock.passed(progress.finalThrough(target.firing().lateness())),
                clock.reached(progress.lostThrough()),
                progress.servedRequest(),
                progress.stateBytes(),
                progress.watermark() == Watermarks.END
                        ? null
                        : StorableText.of(
                                WaitingFor.explain(progress, target.firing().holdBack(), clock)),
                progress.notices().toArray(String[]::new),
                target.jobId());
        writePartitions(transaction, progress.partitions());
        writeDisorder(transaction, progress);
    }

    /** Returns how many rows there were. */
    static long copyRejected(Connection transaction, Spool rows) throws IOException, SQLException {
        return rows.copyInto(transaction, "weir.job_rejected_rows", REJECTED_COLUMNS);
    }

    void announceRead(Connection connection, long rows) throws SQLException {
        Sql.update(connection, "UPDATE weir.jobs SET rows_so_far = ? WHERE id = ?", rows, target.jobId());
    }

    /** Tells whoever waits for a flush that a checkpoint would now complete it. */
    void announceServed(Connection connection, long request) throws SQLException {
        Sql.update(connection, "UPDATE weir.job_signals SET reached = ? WHERE job_id = ?", request, target.jobId());
    }

    private void writeDisorder(Connection transaction, Progress progress) throws SQLException {
        List<Map.Entry<Progress.Behind, Long>> steps =
                List.copyOf(progress.added().disorder().entrySet());
        if (steps.isEmpty()) {
            return;
        }
        Sql.update(
                transaction,
                """
                INSERT INTO weir.job_disorder AS d SELECT ?, * FROM unnest(?::text[], ?::bigint[], ?::bigint[])
                ON CONFLICT (job_id, source, behind_ms) DO UPDATE SET rows = d.rows + excluded.rows""",
                target.jobId(),
                steps.stream().map(step -> step.getKey().source()).toArray(String[]::new),
                steps.stream().mapToLong(step -> step.getKey().millis()).toArray(),
                steps.stream().mapToLong(Map.Entry::getValue).toArray());
        for (SourceProgress source : progress.sources()) {
            if (source.delay() >= 0) {
                Sql.update(
                        transaction,
                        "UPDATE weir.job_inputs SET delay_ms = ? WHERE job_id = ? AND source = ? AND delay_ms IS NULL",
                        source.delay(),
                        target.jobId(),
                        source.source());
            }
        }
    }

    private void writePartitions(Connection transaction, List<Progress.Partition> partitions) throws SQLException {
        try (PreparedStatement upsert = transaction.prepareStatement("""
                INSERT INTO weir.job_partitions AS p (job_id, source, partition, position, watermark, idle, unread, last_row_at)
                VALUES (?, ?, ?, ?, ?::timestamp, ?, ?, to_timestamp(? / 1000.0))
                ON CONFLICT (job_id, source, partition) DO UPDATE
                SET position = coalesce(nullif(excluded.position, ?), p.position),
                  watermark = excluded.watermark, idle = excluded.idle, unread = excluded.unread, last_row_at = excluded.last_row_at
                WHERE p IS DISTINCT FROM excluded""")) {
            for (Progress.Partition partition : partitions) {
                PartitionProgress progress = partition.progress();
                upsert.setLong(1, target.jobId());
                upsert.setString(2, partition.source());
                upsert.setString(3, progress.partition());
                upsert.setString(4, progress.position());
                upsert.setObject(5, target.clock().timestamp(progress.watermark()));
                upsert.setBoolean(6, progress.idle());
                upsert.setLong(7, progress.unread());
                upsert.setLong(8, progress.lastRowAt());
                upsert.setString(9, PartitionProgress.NO_POSITION);
                upsert.addBatch();
            }
            upsert.executeBatch();
        }
    }
}
