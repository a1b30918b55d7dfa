package dev.weir.engine.sink;

import dev.weir.engine.delivery.Target;
import dev.weir.engine.delivery.TargetWriter;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.ledger.RefusedResults;
import dev.weir.engine.postgres.Connections;
import dev.weir.engine.postgres.Sql;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.util.UUID;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.shaded.guava33.com.google.common.collect.AbstractIterator;
import org.apache.flink.streaming.runtime.tasks.StreamTask;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.jspecify.annotations.Nullable;

/** Hands a job's batches to the target of its {@code INSERT INTO}, and sets aside the rows that the target refuses. */
final class Outbox implements AutoCloseable {
    private final SinkTarget job;
    private final Target target;
    private final TargetWriter writer;
    private long delivered;
    private long refused;

    private Outbox(SinkTarget job, Target target, TargetWriter writer) {
        this.job = job;
        this.target = target;
        this.writer = writer;
        delivered = writer.lastCommit();
    }

    /** Null for a job that writes a table of Weir's. */
    static @Nullable Outbox open(SinkTarget job, Connections connections, StreamTask<?, ?> task) throws Exception {
        Target target = job.destination();
        if (target == null) {
            return null;
        }
        UUID id;
        try (Connection weir = connections.get()) {
            id = Sql.first(
                            weir,
                            "SELECT delivery_id FROM weir.jobs WHERE id = ?",
                            row -> row.getObject(1, UUID.class),
                            job.jobId())
                    .orElseThrow(() -> new WeirException(ErrorCode.WRONG_STATE, job.name() + " has been stopped."));
        }
        var sender = new Target.Sender(
                id,
                job.live(),
                job.zone(),
                task.getEnvironment().getUserCodeClassLoader().asClassLoader(),
                call -> {
                    try {
                        task.getCancelables().registerCloseable(call);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
        return new Outbox(job, target, target.open(sender));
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
                    .withHint("To go on all the same, delete " + writer.placeOfLastCommit()
                            + ", and run ALTER MATERIALIZED TABLE " + job.name() + " RESUME.");
        }
        delivered = 0;
    }

    /** Writes the batch unless an earlier run has, and returns how many of its rows were set aside. */
    long write(long number, Batch batch) throws Exception {
        refused = 0;
        if (isDue(number, batch)) {
            writer.write(rowsOf(batch), (row, reason) -> setAside(row, reason, batch));
        } else if (number == delivered) {
            writer.recall(rowsOf(batch), (row, reason) -> setAside(row, reason, batch));
        }
        return refused;
    }

    void commit(long number, Batch batch) throws Exception {
        if (isDue(number, batch)) {
            writer.commit(number);
            delivered = number;
        }
    }

    private boolean isDue(long number, Batch batch) {
        return number > delivered && !batch.inserts().isEmpty();
    }

    private void setAside(RowData row, String reason, Batch batch) throws IOException {
        var rejected =
                RefusedResults.of(job.name(), RowJson.render(target.columns(), row), reason, job.setsBadRowsAside());
        CopyBuffer encoded = new CopyBuffer();
        LedgerStore.encode(job, rejected, encoded);
        batch.rejectedRows().write(encoded.array(), 0, encoded.size());
        refused++;
    }

    /** Reads what {@link OutboxEncoder} wrote. */
    private Iterable<RowData> rowsOf(Batch batch) throws IOException {
        DataInputStream in = new DataInputStream(batch.inserts().input());
        int width = target.columns().getFieldCount();
        return () -> new AbstractIterator<>() {
            @Override
            protected @Nullable RowData computeNext() {
                try {
                    int length = in.readInt();
                    byte[] bytes = new byte[length];
                    in.readFully(bytes);
                    BinaryRowData row = new BinaryRowData(width);
                    row.pointTo(MemorySegmentFactory.wrap(bytes), 0, length);
                    return row;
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
