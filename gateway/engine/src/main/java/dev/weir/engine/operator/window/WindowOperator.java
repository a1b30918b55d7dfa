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
import dev.weir.engine.state.ShardState;
import dev.weir.engine.state.ShardedOperator;
import dev.weir.engine.time.WallClock;
import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import java.time.ZoneOffset;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.IOUtils;

/** Aggregates an insert-only stream by key and window. */
public class WindowOperator extends ShardedOperator<Arrival> implements LedgerReporter {
    private static final long serialVersionUID = 1L;
    private static final int TIME_PRECISION = 3;

    /** How long rows that another operator placed by the clock are given to get here. */
    private static final long TRANSIT_MILLIS = 1000;

    private final WindowSpec spec;

    private transient Windows.Context context;
    private transient Aggregates aggregates;
    private transient WallClock clock;
    private transient WindowLedger ledger;
    private transient ResultEmitter results;
    private transient Arrival arrival;

    private transient boolean attached;

    private transient long wakesAt;

    public WindowOperator(WindowSpec spec) {
        this.spec = spec;
    }

    @Initializer
    @Override
    public void open() throws Exception {
        boolean retracts = spec.sharesSlices() && !spec.shape().cumulative();
        aggregates = Aggregates.open(spec.aggregates(), spec.input(), retracts, getRuntimeContext());

        clock = new WallClock(
                spec.shape().merges() ? ZoneOffset.UTC : spec.time().zone());
        attached = spec.shape().attached();
        ledger = new WindowLedger(spec, this::report);
        results = new ResultEmitter(spec, aggregates, clock, output, ledger);
        context = new Windows.Context(spec, aggregates, results, new Horizon(clock, spec.firing()));
        arrival = newRow();
        wakesAt = Watermarks.END;
        super.open();
        if (spec.time().byClock()) {
            wakeWhenDue();
        }
        scheduleEarlyFiring();
    }

    @Override
    public ShardState<Arrival> newState(HeapMeter meter) {
        if (spec.shape().merges()) {
            return new SessionWindows(context, meter);
        }
        return spec.sharesSlices() ? new SlicedWindows(context, meter) : new SeparateWindows(context, meter);
    }

    @Override
    public Arrival newRow() {
        return new Arrival(spec, clock);
    }

    @Override
    public void setMuted(boolean muted) {
        results.setMuted(muted);
    }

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
                String name = spec.input().getFieldNames().get(column);
                throw new WeirException(
                        ErrorCode.INVALID_VALUE, "Column \"" + name + "\" is NULL, so the row has no window.");
            }
            if (spec.accounting().setsFaultsAside()) {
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
            shards.advance(
                    Watermarks.fromFlink(mark.getTimestamp(), spec.firing().holdBack()));
            forwardWatermark(watermarkLag());
        } else if (mark.getTimestamp() != Watermarks.END) {
            output.emitWatermark(mark);
        }
    }

    /** A session is written once the watermark has passed its end, a millisecond later than other windows. */
    private long watermarkLag() {
        return spec.firing().holdBack() + (spec.shape().merges() ? 1 : 0);
    }

    private long clockLag() {
        return attached ? TRANSIT_MILLIS : 0;
    }

    private void followClock(long time) throws IOException {
        shards.advance(time - clockLag());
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
    public void endInput() throws IOException {
        // An aggregate with no GROUP BY has one result row even if it has no input.
        Key noKey = new Key();
        if (!spec.shape().closesInTime()
                && spec.grouping().columns().isEmpty()
                && shards.watermark() != Watermarks.END
                && shards.hasEmptyShardOf(noKey)) {
            results.write(RowKind.INSERT, noKey, aggregates.newAccumulators(1, new HeapMeter()), 0);
        }
        super.endInput();
    }

    @Override
    protected void settled() {
        if (!spec.time().byClock() || shards.settledThrough() == Watermarks.END) {
            forwardWatermark(watermarkLag());
        }
        report(new LedgerEntry.Corrections(results.takeCorrections()));
        long nextWrite = shards.nextWrite();
        report(new LedgerEntry.WindowProgress(
                getOperatorID() + "/" + getRuntimeContext().getTaskInfo().getIndexOfThisSubtask(),
                nextWrite == Watermarks.END ? Watermarks.NONE : nextWrite,
                shards.stateBytes()));
    }

    private void report(LedgerEntry entry) {
        output.collect(Ledger.TAG, new StreamRecord<>(entry));
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(aggregates, super::close);
    }
}
