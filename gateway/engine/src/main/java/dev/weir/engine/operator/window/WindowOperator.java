package dev.weir.engine.operator.window;

import dev.weir.engine.Initializer;
import dev.weir.engine.aggregate.Aggregates;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.ledger.Ledger;
import dev.weir.engine.ledger.LedgerEntry;
import dev.weir.engine.ledger.LedgerReporter;
import dev.weir.engine.state.HeapMeter;
import dev.weir.engine.state.Key;
import dev.weir.engine.state.Sharding;
import dev.weir.engine.time.WallClock;
import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Aggregates an insert-only stream by key and window. It is keyed by {@link Sharding}. */
public final class WindowOperator extends AbstractStreamOperator<RowData>
        implements OneInputStreamOperator<RowData, RowData>, BoundedOneInput, LedgerReporter {
    private static final long serialVersionUID = 1L;
    private static final int TIME_PRECISION = 3;

    /** How long rows that another operator placed by the clock are given to get here. */
    private static final long TRANSIT_MILLIS = 1000;

    private final WindowSpec spec;
    private final transient @Nullable MemoryBudget ownBudget;

    private transient ListState<Long> savedWatermarks;
    private transient Aggregates aggregates;
    private transient WallClock clock;
    private transient WindowLedger ledger;
    private transient ResultEmitter results;
    private transient Arrival arrival;
    private transient Shards shards;
    private transient boolean opened;
    private transient boolean screensRows;
    private transient boolean attached;
    private transient long forwarded;
    private transient long wakesAt;

    public WindowOperator(WindowSpec spec) {
        this(spec, null);
    }

    WindowOperator(WindowSpec spec, @Nullable MemoryBudget ownBudget) {
        this.spec = spec;
        this.ownBudget = ownBudget;
    }

    @Initializer
    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        savedWatermarks = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("watermark", LongSerializer.INSTANCE));
    }

    @Initializer
    @Override
    public void open() throws Exception {
        boolean retracts = spec.sharesSlices() && !spec.shape().cumulative();
        aggregates = Aggregates.open(spec.aggregates(), spec.input(), retracts, getRuntimeContext());
        screensRows = spec.accounting().setsFaultsAside() && aggregates.canFailOnRows();
        clock = new WallClock(
                spec.shape().merges() ? ZoneOffset.UTC : spec.time().zone());
        attached = spec.shape().attached();
        ledger = new WindowLedger(spec, this::report);
        results = new ResultEmitter(spec, aggregates, clock, output, ledger);
        arrival = new Arrival(spec, clock);
        long watermark = Watermarks.NONE;
        for (long saved : savedWatermarks.get()) {
            watermark = Math.max(watermark, saved);
        }
        MapState<Long, byte[]> state = getPartitionedState(
                new MapStateDescriptor<>("windows", LongSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE));
        shards = new Shards(
                Workbench.of(spec, aggregates, results, clock),
                clock,
                this::owns,
                shard -> new Blocks(state, this::setCurrentKey, shard),
                ownBudget == null ? MemoryBudget.SHARED : ownBudget,
                watermark);
        opened = true;
        forwarded = Watermarks.NONE;
        wakesAt = Watermarks.END;
        shards.catchUp();
        if (spec.time().byClock()) {
            wakeWhenDue();
        }
        scheduleEarlyFiring();
    }

    private boolean owns(int shard) {
        int keyGroups = getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
        return ((CheckpointableKeyedStateBackend<?>) getKeyedStateBackend())
                .getKeyGroupRange()
                .contains(KeyGroupRangeAssignment.assignToKeyGroup(Sharding.flinkKeyOf(shard), keyGroups));
    }

    /** State is reached by shard, and seldom, so Flink need not work out a key for each row. */
    @Override
    public void setKeyContextElement1(@SuppressWarnings("rawtypes") StreamRecord record) {}

    @Override
    public void processElement(StreamRecord<RowData> element) throws Exception {
        RowData row = element.getValue();
        if (!admits(row)) {
            return;
        }
        if (spec.time().byClock()) {
            followClock(getProcessingTimeService().getCurrentProcessingTime());
            arrival.set(row, shards.watermark());
            shards.add(arrival);
            wakeWhenDue();
        } else {
            arrival.set(row, timeOf(row));
            shards.add(arrival);
        }
    }

    private boolean admits(RowData row) {
        try {
            int column = spec.time().column();
            if (column != WindowSpec.NO_COLUMN && row.isNullAt(column)) {
                throw new WeirException(
                        ErrorCode.INVALID_VALUE,
                        "Column \"" + spec.input().getFieldNames().get(column)
                                + "\" is NULL, so the row has no window.");
            }
            if (screensRows) {
                aggregates.screen(row);
            }
            return true;
        } catch (WeirException fault) {
            ledger.rejectRow(row, fault);
            return false;
        }
    }

    private long timeOf(RowData row) {
        int column = spec.time().column();
        if (column == WindowSpec.NO_COLUMN) {
            return 0;
        }
        long time = row.getTimestamp(column, TIME_PRECISION).getMillisecond();
        return attached ? clock.reaches(time) - 1 : time;
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        if (!spec.shape().closesInTime()) {
            return;
        }
        if (!spec.time().byClock()) {
            advance(Watermarks.fromFlink(mark.getTimestamp(), spec.firing().holdBack()));
            forwardWatermark();
        } else if (mark.getTimestamp() != Watermarks.END) {
            output.emitWatermark(mark);
        }
    }

    private void advance(long watermark) throws IOException {
        if (watermark > shards.watermark()) {
            shards.advance(watermark);
        }
    }

    private void forwardWatermark() {
        long settled = shards.settledThrough();
        if (settled > forwarded && (!spec.time().byClock() || settled == Watermarks.END)) {
            forwarded = settled;
            // A session is written once the watermark has passed its end, a millisecond later than other windows.
            long lag = spec.firing().holdBack() + (spec.shape().merges() ? 1 : 0);
            output.emitWatermark(new Watermark(Watermarks.toFlink(settled, lag)));
        }
    }

    private long clockLag() {
        return attached ? TRANSIT_MILLIS : 0;
    }

    private void followClock(long time) throws IOException {
        advance(time - clockLag());
    }

    private void wakeWhenDue() {
        long due = shards.nextDue();
        if (due < wakesAt) {
            wakesAt = due;
            getProcessingTimeService().registerTimer(due + clockLag(), time -> {
                if (wakesAt == due) {
                    followClock(Math.max(time, getProcessingTimeService().getCurrentProcessingTime()));
                    shards.catchUp();
                    wakesAt = Watermarks.END;
                    wakeWhenDue();
                }
            });
        }
    }

    private void scheduleEarlyFiring() {
        long period = spec.firing().earlyEveryMillis();
        if (period > 0) {
            long next = getProcessingTimeService().getCurrentProcessingTime() + period;
            getProcessingTimeService().registerTimer(next, time -> {
                shards.fireEarly();
                scheduleEarlyFiring();
            });
        }
    }

    @Override
    public void endInput() throws Exception {
        if (!spec.shape().closesInTime() && spec.grouping().columns().isEmpty()) {
            answerEmptyInput();
        }
        advance(Watermarks.END);
        settle();
    }

    /** An aggregate with no GROUP BY has one result row even if it has no input. */
    private void answerEmptyInput() {
        Key noKey = new Key();
        if (shards.watermark() != Watermarks.END && shards.ownsEmpty(Sharding.shardOf(noKey))) {
            results.write(RowKind.INSERT, noKey, aggregates.newAccumulators(1, new HeapMeter()), 0);
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) throws Exception {
        settle();
    }

    private void settle() throws IOException {
        shards.flush();
        forwardWatermark();
        report(new LedgerEntry.Corrections(results.takeCorrections()));
        report(progress());
    }

    private LedgerEntry.WindowProgress progress() {
        long nextWrite = Watermarks.END;
        long keptFrom = Watermarks.END;
        long bytes = 0;
        for (Shard shard : shards.all()) {
            nextWrite = Math.min(nextWrite, shard.nextWrite());
            bytes += shard.stateBytes();
            if (spec.shape().merges()) {
                keptFrom = Math.min(keptFrom, Math.min(shard.firstDeferred(), shard.keptFrom()));
            }
        }
        return new LedgerEntry.WindowProgress(
                getOperatorID() + "/" + getRuntimeContext().getTaskInfo().getIndexOfThisSubtask(),
                nextWrite == Watermarks.END ? Watermarks.NONE : nextWrite,
                keptFrom,
                bytes);
    }

    private void report(LedgerEntry entry) {
        output.collect(Ledger.TAG, new StreamRecord<>(entry));
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        shards.save();
        savedWatermarks.update(List.of(shards.watermark()));
    }

    @Override
    public void close() throws Exception {
        if (opened) {
            opened = false;
            shards.close();
            aggregates.close();
        }
        super.close();
    }
}
