package dev.weir.engine.reader;

import dev.weir.engine.Initializer;
import dev.weir.engine.JobContext;
import dev.weir.engine.worker.Worker;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.fs.AutoCloseableRegistry;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Runs a {@link StreamReader} in Flink's task, and its connector's fetcher on a thread beside it. */
final class StreamSourceReader implements SourceReader<RowData, PartitionSplit> {
    /** A sink may miss the notice of one checkpoint, so it takes more than one to be sure that all is committed. */
    private static final int CHECKPOINTS_BEFORE_QUIET = 2;

    private static final long START_MILLIS = 3000;
    private static final long STOP_MILLIS = 10_000;

    /** A checkpoint shows that all of a job's tasks run. In a job that takes none, this long has to do. */
    private static final long JOIN_MILLIS = 10_000;

    private record Checkpoint(long changes, Map<String, String> positions) {}

    private final SourceReaderContext context;
    private final StreamRead read;
    private final boolean readsAtOneGo;
    private final FetchBuffer buffer = new FetchBuffer();
    private final NavigableMap<Long, Checkpoint> pending = new TreeMap<>();
    private final AutoCloseableRegistry opened = new AutoCloseableRegistry();
    private Worker worker;
    private StreamReader reader;
    private @Nullable Thread fetcher;
    private long changesCheckpointed;
    private int checkpointsUnchanged;
    private boolean quiet;
    private boolean ended;

    StreamSourceReader(SourceReaderContext context, StreamRead read) {
        this.context = context;
        this.read = read;
        readsAtOneGo = read.traits().live() && read.stream().mode() == ReadMode.SNAPSHOT;
    }

    @Initializer
    void open(StreamSourceOperator operator, Output<StreamRecord<RowData>> output) throws Exception {
        worker = Worker.of(operator.getContainingTask().getEnvironment());
        opened.registerCloseable(worker);
        read.program().open(operator.getRuntimeContext());
        opened.registerCloseable(read.program()::close);
        String id = operator.getOperatorID().toHexString();
        reader = new StreamReader(id, read, worker, buffer, output, System::currentTimeMillis);
        opened.registerCloseable(reader.alignment());
        if (read.isAligned()) {
            long joinedBy = System.currentTimeMillis() + JOIN_MILLIS;
            operator.getProcessingTimeService()
                    .registerTimer(joinedBy, time -> reader.alignment().allHaveJoined());
        }
        if (read.traits().live() && read.job().jobId() != JobContext.NO_JOB) {
            opened.registerCloseable(FlushRequest.watch(worker, read.job(), buffer::requestFlush));
        }
    }

    /** Flink calls this with the splits of a checkpoint before {@link #start}, and later with the enumerator's. */
    @Override
    public void addSplits(List<PartitionSplit> splits) {
        reader.add(splits);
    }

    @Override
    public void start() {
        vote();
        if (reader.hasEnded()) {
            buffer.end(null);
            return;
        }
        var fetching = new FetchContext(read, PartitionSplit.positionsOf(reader.snapshot()), buffer, worker);
        fetcher = new Thread(
                () -> fetch(fetching), "weir-fetcher-" + read.stream().name());
        fetcher.setDaemon(true);
        fetcher.start();
    }

    private void fetch(FetchContext fetching) {
        try {
            read.stream().connector().fetch(fetching);
            buffer.end(null);
        } catch (Throwable e) {
            buffer.end(e);
        }
    }

    /** Waits for the fetcher to fix where it starts, so that a row that is written once the job runs is not missed. */
    void awaitStart() throws InterruptedException, ExecutionException {
        buffer.started()
                .completeOnTimeout(null, START_MILLIS, TimeUnit.MILLISECONDS)
                .get();
    }

    /** @param unused the rows go to the output that {@link #open} was given */
    @Override
    public InputStatus pollNext(ReaderOutput<RowData> unused) throws Exception {
        InputStatus status = reader.step();
        // A second scan of a table might see other rows, so no checkpoint may fall in the middle of one.
        while (readsAtOneGo && reader.hasPartitions() && status != InputStatus.END_OF_INPUT) {
            if (status == InputStatus.NOTHING_AVAILABLE) {
                reader.available().get();
            }
            status = reader.step();
        }
        List<String> found = buffer.takeFound();
        if (!found.isEmpty()) {
            context.sendSourceEventToCoordinator(new PartitionEnumerator.Found(found));
        }
        ended = status == InputStatus.END_OF_INPUT;
        boolean settled = checkpointsUnchanged >= CHECKPOINTS_BEFORE_QUIET && changesCheckpointed == reader.changes();
        if (quiet != (ended || (settled && !read.traits().clockDriven()))) {
            quiet = !quiet;
            vote();
        }
        return status;
    }

    private void vote() {
        if (read.traits().live()) {
            context.sendSourceEventToCoordinator(new PartitionEnumerator.Vote(quiet));
        }
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        return reader.available();
    }

    void beforeBarrier() {
        if (!ended) {
            if (read.isAligned()) {
                reader.alignment().allHaveJoined();
                // A flush must find an idle stream where the others have got to.
                reader.catchUp();
            }
            reader.reportProgress();
        }
    }

    @Override
    public List<PartitionSplit> snapshotState(long checkpointId) {
        List<PartitionSplit> splits = reader.snapshot();
        pending.put(checkpointId, new Checkpoint(reader.changes(), PartitionSplit.positionsOf(splits)));
        return splits;
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) {
        Checkpoint complete = pending.get(checkpointId);
        pending.headMap(checkpointId, true).clear();
        if (complete == null) {
            return;
        }
        if (complete.changes() == changesCheckpointed) {
            checkpointsUnchanged++;
        } else {
            changesCheckpointed = complete.changes();
            checkpointsUnchanged = 1;
            buffer.checkpointed(complete.positions());
        }
        buffer.wakeTask();
    }

    @Override
    public void notifyCheckpointAborted(long checkpointId) {
        pending.remove(checkpointId);
    }

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() throws Exception {
        try (opened) {
            if (fetcher != null) {
                fetcher.interrupt();
                fetcher.join(STOP_MILLIS);
            }
        }
    }
}
