package dev.weir.engine.sink;

import dev.weir.engine.delivery.Target;
import dev.weir.engine.delivery.TargetWriter;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.ledger.RefusedResults;
import dev.weir.engine.postgres.Sql;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import org.apache.flink.core.memory.DataInputViewStreamWrapper;
import org.apache.flink.shaded.guava33.com.google.common.collect.AbstractIterator;
import org.apache.flink.streaming.runtime.tasks.StreamTask;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.BinaryRowDataSerializer;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/** Hands a job's batches to the target of its {@code INSERT INTO}, and sets aside the rows that the target refuses. */
final class Outbox implements AutoCloseable {
    private final SinkTarget job;
    private final Target target;
    private final TargetWriter writer;
    private final LedgerStore store;
    private final Path spoolDirectory;
    private long delivered;
    private boolean isPending;

    Outbox(SinkTarget job, Connection weir, StreamTask<?, ?> task, Path spoolDirectory) throws Exception {
        this.job = job;
        this.spoolDirectory = spoolDirectory;
        store = new LedgerStore(job);
        target = Objects.requireNonNull(job.destination());
        String folder =
                target.folder().filter(path -> !job.live()).map(Path::toString).orElse(null);
        String update = "UPDATE weir.jobs SET delivery_folder = ? WHERE id = ? RETURNING delivery_id";
        UUID id = Sql.text(weir, update, folder, job.jobId())
                .map(UUID::fromString)
                .orElseThrow(() -> new WeirException(ErrorCode.WRONG_STATE, job.name() + " has been stopped."));
        var sender = new Target.Sender(
                id,
                job.live(),
                job.clock().zone(),
                task.getEnvironment().getUserCodeClassLoader().asClassLoader(),
                ThrowingConsumer.unchecked(task.getCancelables()::registerCloseable));
        writer = target.open(sender);
        delivered = writer.lastCommit().number();
    }

    /** A target has later batches than the checkpoint if Weir was restored from a backup. */
    void checkFollowsOn(long lastSealed) {
        if (delivered <= lastSealed) {
            return;
        }
        if (!target.replacesRows()) {
            throw new WeirException(
                            ErrorCode.DATA_LOST,
                            "The target of " + job.name()
                                    + " has rows from after the job's checkpoint, so going on would repeat them.")
                    .withDetail("The target has commit " + delivered + ", and the checkpoint has commit " + lastSealed
                            + ".")
                    .withHint("To go on all the same, delete "
                            + writer.lastCommit().place() + ", and run ALTER MATERIALIZED TABLE " + job.name()
                            + " RESUME.");
        }
        delivered = 0;
    }

    /**
     * Writes the batch unless an earlier run has, and returns how many of its rows were set aside.
     *
     * @param ledger the transaction in which those are listed
     */
    long write(long number, Batch batch, Connection ledger) throws Exception {
        isPending = number > delivered && !batch.inserts().isEmpty();
        try (Spool refused = new Spool(spoolDirectory)) {
            TargetWriter.Refusals refusals = (row, reason) -> setAside(row, reason, refused);
            if (isPending) {
                checkNotForgotten(number, ledger);
                writer.write(rowsOf(batch), refusals);
            } else if (!batch.inserts().isEmpty()) {
                writer.recall(number, rowsOf(batch), refusals);
            }
            return LedgerStore.copyRejected(ledger, refused);
        }
    }

    void commit(long number) throws Exception {
        if (isPending) {
            writer.commit(number);
            delivered = number;
        }
    }

    /** Notes, in a commit of its own, that a target which forgets is about to be given this batch. */
    void announce(long number, Batch batch, Connection weir) throws SQLException {
        if (target.memory().isPresent() && !batch.inserts().isEmpty()) {
            Sql.update(
                    weir,
                    "UPDATE weir.job_signals SET delivering = ?, delivering_at = now() WHERE job_id = ? AND delivering < ?",
                    number,
                    job.jobId(),
                    number);
        }
    }

    /** Fails once if a run ended while it delivered this batch, longer ago than the target remembers. */
    private void checkNotForgotten(long number, Connection ledger) throws SQLException {
        Duration memory = target.memory().orElse(null);
        String renew = "UPDATE weir.job_signals SET delivering_at = now()"
                + " WHERE job_id = ? AND delivering = ? AND delivering_at < now() - ? * interval '1 second'";
        if (delivered == 0
                && memory != null
                && Sql.update(ledger, renew, job.jobId(), number, memory.toSeconds()) > 0) {
            ledger.commit();
            throw new WeirException(
                            ErrorCode.DATA_LOST,
                            "The target of " + job.name() + " can no longer tell whether it got the job's last rows.")
                    .withDetail("The job ended as it delivered them, more than " + memory.toDays() + " days ago.")
                    .withHint("ALTER MATERIALIZED TABLE " + job.name()
                            + " RESUME delivers them, perhaps for the second time.");
        }
    }

    private void setAside(RowData row, String reason, Spool refused) throws IOException {
        String json = RowJson.render(target.columns(), row);
        store.spool(RefusedResults.of(job.name(), json, reason, job.setsBadRowsAside()), refused);
    }

    /** Reads what {@link OutboxEncoder} wrote. */
    private Iterable<RowData> rowsOf(Batch batch) throws IOException {
        var in = new DataInputViewStreamWrapper(batch.inserts().input());
        var serializer = new BinaryRowDataSerializer(target.columns().getFieldCount());
        return () -> new AbstractIterator<>() {
            @Override
            protected @Nullable RowData computeNext() {
                try {
                    return serializer.deserialize(in);
                } catch (EOFException e) {
                    return endOfData();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        };
    }

    @Override
    public void close() throws Exception {
        writer.close();
    }
}
