package dev.weir.engine.sink;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Fills a job's work table in one transaction, while the job runs. Nobody sees it until the server publishes it. The rows
 * of an {@code INSERT} wait on disk instead, and are delivered when all have come.
 */
final class ReadOnceSink extends SinkOperator {
    private static final long serialVersionUID = 1L;

    private transient @Nullable Connection transaction;
    private transient @Nullable CopyStream copy;

    ReadOnceSink(SinkTarget target) {
        super(target);
    }

    @Override
    public void open() throws Exception {
        start(Progress.START);
        if (target.destination() != null) {
            try (Connection weir = connections.get()) {
                openOutbox(weir);
            }
        }
    }

    @Override
    public void processElement1(StreamRecord<byte[]> element) throws IOException, SQLException {
        byte[] chunk = element.getValue();
        totals.countWritten(RowChunk.rows(chunk));
        if (outbox != null) {
            batch.inserts().write(chunk, RowChunk.HEADER_BYTES, chunk.length - RowChunk.HEADER_BYTES);
            return;
        }
        TableLayout layout = target.layout();
        if (layout == null || RowChunk.holdsChanges(chunk)) {
            throw new IllegalStateException("A job that reads once may only insert rows");
        }
        if (copy == null) {
            String table = TableLayout.workTable(target.jobId()).sql();
            Sql.execute(transaction(), "TRUNCATE " + table);
            copy = new CopyStream(transaction(), table, layout.columns(), true);
        }
        copy.write(chunk, RowChunk.HEADER_BYTES, chunk.length - RowChunk.HEADER_BYTES);
    }

    @Override
    public void processElement2(StreamRecord<LedgerEntry> element) throws IOException, SQLException {
        totals.enter(element.getValue(), batch);
        if (element.getValue() instanceof LedgerEntry.SourceProgress source && source.watermark() != Watermarks.END) {
            try (Connection connection = connections.get()) {
                store.announceRead(connection, totals.progress().added().read());
            }
        }
    }

    @Override
    public void finish() throws Exception {
        if (outbox != null) {
            deliver(outbox);
            return;
        }
        if (copy != null) {
            copy.finish();
        }
        // A run that was lost after its commit has already written the same ledger.
        if (Fence.lock(transaction(), target.run()).committedBatch() == 0) {
            store.write(transaction(), 1, batch, totals.finalProgress(), 0);
        }
        transaction().commit();
    }

    /** The ledger is committed first, so a later run knows that the target may have the rows, and does not repeat them. */
    private void deliver(Outbox box) throws Exception {
        long refused = box.write(1, batch, transaction());
        if (Fence.lock(transaction(), target.run()).committedBatch() > 0) {
            throw new WeirException(
                            ErrorCode.WRONG_STATE,
                            "The job was lost as it committed its rows to " + target.name() + ".")
                    .withHint("See whether the target has them before you run the INSERT again.");
        }
        store.write(transaction(), 1, batch, totals.finalProgress(), refused);
        transaction().commit();
        box.commit(1);
    }

    private Connection transaction() throws SQLException {
        if (transaction == null) {
            transaction = connections.get();
            transaction.setAutoCommit(false);
            // Publishing is the commit that must last, and it flushes this one too.
            Sql.execute(transaction, "SET LOCAL synchronous_commit = off; SET LOCAL statement_timeout = 0");
        }
        return transaction;
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAllQuietly(copy, transaction);
        super.close();
    }
}
