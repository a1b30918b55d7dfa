package dev.weir.engine.sink;

import dev.weir.engine.Initializer;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.postgres.Sql;
import dev.weir.engine.state.StateVersion;
import dev.weir.engine.time.Watermarks;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.flink.runtime.state.OperatorStateCheckpointOutputStream;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StatePartitionStreamProvider;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.shaded.guava33.com.google.common.collect.Iterables;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Commits results, ledger and progress together, once the checkpoint that holds them is complete.
 *
 * <p>Each checkpoint that brings any news seals a batch, numbered from 1 through the life of the job. PostgreSQL keeps
 * the last number committed, so a batch that is applied again after a restore is skipped, and state that does not
 * follow on from the table is noticed.
 */
final class LiveSink extends SinkOperator {
    private static final long serialVersionUID = 1L;

    private static final long RESTORED = -1;

    private transient Deque<SealedBatch> uncommitted;
    private transient RecentCommits recent;
    private transient boolean mayFailOver;
    private transient Progress latest;
    private transient long lastNumber;
    private transient long arrivedWatermark;
    private transient long announcedRequest;
    private transient boolean sealedInThisRun;

    LiveSink(SinkTarget target) {
        super(target);
    }

    @Initializer
    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        uncommitted = new ArrayDeque<>();
        recent = new RecentCommits();
        latest = Progress.START;
        arrivedWatermark = Watermarks.NONE;
        for (StatePartitionStreamProvider state : context.getRawOperatorStateInputs()) {
            restore(new DataInputStream(state.getStream()));
        }
        start(latest);
    }

    @Override
    public void open() throws Exception {
        try (Connection transaction = connections.get()) {
            Fence fence = lockFence(transaction);
            if (target.layout() != null) {
                ResultGuard.lock(transaction, target.jobId(), fence.table(), target.layout());
            }
            mayFailOver = Sql.exists(transaction, "SELECT WHERE current_setting('max_wal_senders') <> '0'");
            // Under the fence, so that a run which has been replaced can't push its successor out of the target.
            openOutbox(transaction);
            if (outbox != null) {
                outbox.checkFollowsOn(lastNumber);
            }
            transaction.commit();
        }
        notifyCheckpointComplete(RESTORED);
    }

    @Override
    public void processElement1(StreamRecord<byte[]> element) throws IOException {
        byte[] chunk = element.getValue();
        Spool spool = RowChunk.holdsChanges(chunk) ? batch.changes() : batch.inserts();
        spool.write(chunk, RowChunk.HEADER_BYTES, chunk.length - RowChunk.HEADER_BYTES);
        totals.countWritten(RowChunk.rows(chunk));
    }

    @Override
    public void processElement2(StreamRecord<LedgerEntry> element) throws IOException, SQLException {
        totals.enter(element.getValue(), batch);
        if (element.getValue() instanceof LedgerEntry.SourceProgress source
                && source.servedRequest() > announcedRequest) {
            long served = totals.progress().servedRequest();
            if (served > announcedRequest) {
                announcedRequest = served;
                try (Connection connection = connections.get()) {
                    store.announceServed(connection, served);
                }
            }
        }
    }

    @Override
    public void processWatermark(Watermark mark) {
        arrivedWatermark =
                Watermarks.fromFlink(mark.getTimestamp(), target.firing().holdBack());
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        Progress progress = totals.takeProgress(arrivedWatermark);
        // A run's first commit also tells the status that the fault which ended the last run has passed.
        if (!batch.isEmpty() || !progress.equals(latest) || !sealedInThisRun) {
            uncommitted.add(new SealedBatch(context.getCheckpointId(), ++lastNumber, batch, progress));
            batch = Batch.empty(spoolDirectory());
            latest = progress.with(Progress.Counts.NONE);
            sealedInThisRun = true;
        }
        // Raw state is streamed out, where managed operator state would have to fit in the heap.
        OperatorStateCheckpointOutputStream state = context.getRawOperatorStateOutput();
        state.startNewPartition();
        save(new DataOutputStream(state));
    }

    /** Flink may skip a notice, or abort a checkpoint, so each one covers all before it. */
    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        if (uncommitted.isEmpty() && recent.size() > 0) {
            try (Connection connection = connections.get()) {
                checkFollowsOn(Fence.committedBatch(connection, target.run()));
            }
        }
        while (!uncommitted.isEmpty() && uncommitted.getFirst().checkpoint() <= checkpoint) {
            SealedBatch next = uncommitted.getFirst();
            commit(next);
            uncommitted.removeFirst();
            if (mayFailOver) {
                recent.add(next);
            } else {
                next.rows().close();
            }
        }
    }

    private void commit(SealedBatch next) throws Exception {
        try (Connection transaction = connections.get()) {
            if (outbox != null) {
                outbox.announce(next.number(), next.rows(), transaction);
            }
            Fence fence = lockFence(transaction);
            if (fence.committedBatch() < next.number()) {
                TableLayout layout = target.layout();
                long refused = layout == null
                        ? 0
                        : new ResultWriter(transaction, target, layout, fence.table()).write(next.rows());
                if (outbox != null) {
                    refused = outbox.write(next.number(), next.rows(), transaction);
                    outbox.commit(next.number());
                }
                store.write(transaction, next.number(), next.rows(), next.progress(), refused);
            }
            transaction.commit();
        }
    }

    private Fence lockFence(Connection transaction) throws SQLException {
        transaction.setAutoCommit(false);
        Fence fence = Fence.lock(transaction, target.run());
        checkFollowsOn(fence.committedBatch());
        return fence;
    }

    private void checkFollowsOn(long committed) {
        long undone = lastNumber - uncommitted.size() - committed;
        if (undone > 0 && recent.size() > 0) {
            // The next run finds out whether its checkpoint has them all.
            throw Fence.wentBack();
        }
        recent.dropOld();
        if (committed > lastNumber || undone > 0) {
            throw new WeirException(
                            ErrorCode.DATA_LOST,
                            "The checkpoint of " + target.name() + " is "
                                    + (committed > lastNumber ? "missing, or older" : "newer")
                                    + " than what PostgreSQL holds, so going on would give wrong results.")
                    .withDetail("PostgreSQL has commit " + committed + ", and the checkpoint has commit " + lastNumber
                            + ".")
                    .withHint(RebuildHint.of(target.name(), target.layout() != null));
        }
    }

    private void save(DataOutputStream out) throws IOException {
        out.writeInt(ProgressFormat.VERSION);
        out.writeLong(lastNumber);
        writeProgress(latest, out);
        out.writeInt(recent.size() + uncommitted.size());
        for (SealedBatch next : Iterables.concat(recent.batches(), uncommitted)) {
            next.rows().save(out);
            writeProgress(next.progress(), out);
        }
    }

    private void restore(DataInputStream in) throws IOException {
        int version = StateVersion.check("its commits", in.readInt(), ProgressFormat.VERSION);
        lastNumber = in.readLong();
        latest = readProgress(version, in);
        for (int left = in.readInt(); left > 0; left--) {
            Batch rows = Batch.load(in, spoolDirectory());
            Progress progress = readProgress(version, in);
            // Recent commits are saved without their positions, and the last must bring those up to date.
            uncommitted.add(new SealedBatch(
                    RESTORED, lastNumber - left + 1, rows, left == 1 ? latest.with(progress.added()) : progress));
        }
    }

    private static void writeProgress(Progress progress, DataOutputStream out) throws IOException {
        byte[] bytes = ProgressFormat.write(progress);
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    private static Progress readProgress(int version, DataInputStream in) throws IOException {
        return ProgressFormat.read(version, in.readNBytes(in.readInt()));
    }

    @Override
    public void close() throws Exception {
        if (uncommitted != null) {
            uncommitted.forEach(next -> next.rows().close());
            recent.close();
        }
        super.close();
    }
}
