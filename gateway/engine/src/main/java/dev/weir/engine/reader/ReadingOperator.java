package dev.weir.engine.reader;

import dev.weir.engine.Initializer;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.ledger.LedgerReporter;
import dev.weir.engine.reader.ReaderState.SavedPartition;
import dev.weir.engine.time.Watermarks;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.RecordAttributes;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link StreamReader} in Flink. A source has no side output, so the reading and all its state are here, and the
 * {@link PulseSource} that is chained in front only lends its turns.
 */
public final class ReadingOperator extends AbstractStreamOperator<RowData>
        implements OneInputStreamOperator<Pulse, RowData>, LedgerReporter {
    private static final long serialVersionUID = 1L;

    /** A sink may miss the notice of one checkpoint, so it takes more than one to be sure that all is committed. */
    private static final int CHECKPOINTS_BEFORE_QUIET = 2;

    private static final long START_MILLIS = 3000;

    /** A checkpoint shows that all of a job's tasks run. In a job that takes none, this long has to do. */
    private static final long ASSEMBLY_MILLIS = 10_000;

    public static final String STATE = "reader";

    private record Taken(long changes, Map<String, String> positions) {}

    private final StreamRead read;
    private transient ListState<byte[]> state;
    private transient FetchBuffer buffer;
    private transient StreamReader reader;
    private transient NavigableMap<Long, Taken> pending;
    private transient @Nullable RunningFeed fetcher;
    private transient @Nullable StreamAlignment alignment;
    private transient long changesCheckpointed;
    private transient int checkpointsUnchanged;
    private transient boolean ended;

    ReadingOperator(StreamRead read) {
        this.read = read;
    }

    /** One task reads all of a stream's partitions. The job must have chaining and object reuse on. */
    public static DataStream<RowData> read(StreamExecutionEnvironment environment, StreamRead read) {
        String name = read.stream().name().toString();
        DataStream<Pulse> pulses = environment
                .fromSource(new PulseSource(read), WatermarkStrategy.noWatermarks(), name, Types.GENERIC(Pulse.class))
                .setParallelism(1);
        if (isAligned(read)) {
            pulses.getTransformation().setCoLocationGroupKey("weir-streams");
        }
        return pulses.transform("Read " + name, InternalTypeInfo.of(read.output()), new ReadingOperator(read))
                .setParallelism(1);
    }

    private static boolean isAligned(StreamRead read) {
        return read.liveJob() && !read.alone() && read.time() != StreamRead.TimeKind.NONE;
    }

    public StreamRead read() {
        return read;
    }

    @Initializer
    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        state = context.getOperatorStateStore()
                .getListState(new ListStateDescriptor<>(STATE, BytePrimitiveArraySerializer.INSTANCE));
        pending = new TreeMap<>();
        buffer = new FetchBuffer();
        reader = new StreamReader(getOperatorID().toHexString(), read, buffer, output, System::currentTimeMillis);
        for (byte[] bytes : state.get()) {
            ReaderState saved = StateText.read(new String(bytes, StandardCharsets.UTF_8), ReaderState.class);
            if (saved.version() != ReaderState.VERSION) {
                throw new WeirException(ErrorCode.WRONG_STATE, "This job's state was saved by a newer Weir.");
            }
            reader.restore(saved);
        }
    }

    @Override
    public void open() throws Exception {
        super.open();
        read.program().open(getRuntimeContext());
        if (isAligned(read)) {
            StreamAlignment joined =
                    StreamAlignment.join(getRuntimeContext().getJobInfo().getJobId(), buffer::wakeTask);
            alignment = joined;
            getProcessingTimeService()
                    .registerTimer(System.currentTimeMillis() + ASSEMBLY_MILLIS, time -> joined.assemble());
        }
        if (reader.hadEnded()) {
            buffer.end(null);
            return;
        }
        fetcher = RunningFeed.start(read, positionsIn(reader.snapshot()), reader.stopAt(), buffer);
        buffer.awaitStart(START_MILLIS);
    }

    @Override
    public void processElement(StreamRecord<Pulse> element) throws Exception {
        InputStatus status = reader.step(this::exchange);
        // A second scan of a table might see other rows, so no checkpoint may fall in the middle of one.
        while (read.liveJob() && read.stream().mode() == ReadMode.SNAPSHOT && status != InputStatus.END_OF_INPUT) {
            if (status == InputStatus.NOTHING_AVAILABLE) {
                reader.available().get();
            }
            status = reader.step(this::exchange);
        }
        ended = status == InputStatus.END_OF_INPUT;
        if (ended) {
            exchange(new StreamAlignment.Status(Watermarks.END, Watermarks.END, false));
        }
        boolean settled = checkpointsUnchanged >= CHECKPOINTS_BEFORE_QUIET && changesCheckpointed == reader.changes();
        element.getValue().answer(status, reader.available(), ended || (settled && !read.clockDriven()));
    }

    private StreamAlignment.Status exchange(StreamAlignment.Status own) {
        return alignment == null ? own : alignment.exchange(own);
    }

    @Override
    public void processWatermark(Watermark mark) {
        // Only a job that is being drained gets here before its input has ended.
        if (!ended) {
            output.emitWatermark(mark);
        }
    }

    /** What Flink calls a backlog is here a pause in checkpoints, which is nothing for operators to act on. */
    @Override
    public void processRecordAttributes(RecordAttributes attributes) {}

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        if (!ended) {
            if (alignment != null) {
                alignment.assemble();
                // A flush must find an idle stream where the others have got to.
                reader.catchUp(alignment::exchange);
            }
            reader.reportProgress();
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        ReaderState snapshot = reader.snapshot();
        state.clear();
        state.add(StateText.write(snapshot).getBytes(StandardCharsets.UTF_8));
        pending.put(context.getCheckpointId(), new Taken(reader.changes(), positionsIn(snapshot)));
    }

    @Override
    public void notifyCheckpointComplete(long checkpointId) throws Exception {
        super.notifyCheckpointComplete(checkpointId);
        Taken taken = pending.get(checkpointId);
        pending.headMap(checkpointId, true).clear();
        if (taken == null || fetcher == null) {
            return;
        }
        if (taken.changes() == changesCheckpointed) {
            checkpointsUnchanged++;
        } else {
            changesCheckpointed = taken.changes();
            checkpointsUnchanged = 1;
            fetcher.checkpointed(taken.positions());
        }
        buffer.wakeTask();
    }

    @Override
    public void notifyCheckpointAborted(long checkpointId) throws Exception {
        super.notifyCheckpointAborted(checkpointId);
        pending.remove(checkpointId);
    }

    @Override
    public void close() throws Exception {
        try {
            if (alignment != null) {
                alignment.close();
            }
            if (fetcher != null) {
                fetcher.stop();
                read.program().close();
            }
        } finally {
            super.close();
        }
    }

    private static Map<String, String> positionsIn(ReaderState snapshot) {
        Map<String, String> positions = new HashMap<>();
        for (SavedPartition partition : snapshot.partitions()) {
            ReadPosition bookmark = partition.bookmark();
            if (bookmark != null) {
                positions.put(partition.name(), bookmark.at());
            }
        }
        return positions;
    }
}
