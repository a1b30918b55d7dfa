package dev.weir.engine.operator.calc;

import dev.weir.engine.Initializer;
import dev.weir.engine.ledger.RowTrace;
import dev.weir.engine.reader.RowProgram;
import dev.weir.engine.time.Watermarks;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.table.data.BoxedWrapperRowData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The clock, filter and projection that a source runs on each row.
 *
 * <p>A computed event time is worked out once: the projection finds it in an extra input column. The projection of a
 * traced stream ends in a NULL column, which the trace then fills.
 */
public final class SourceProgram implements RowProgram {
    private static final long serialVersionUID = 1L;

    private final @Nullable EventTimes clock;
    private final @Nullable Expressions[] used;
    private final boolean passesComputedTime;
    private final @Nullable Expressions projection;

    private transient GenericRowData computedTime;
    private transient JoinedRowData rowWithTime;
    private transient long lastEventTime;

    /** @param projection null to send rows on as they were read */
    public SourceProgram(@Nullable EventTimes clock, @Nullable Expressions projection) {
        this.clock = clock;
        passesComputedTime = clock != null && clock.computedTime() != null;
        used = clock == null
                ? new Expressions[] {projection}
                : new Expressions[] {clock.computedTime(), clock.computedWatermark(), projection};
        this.projection = projection;
    }

    @Initializer
    @Override
    public void open(RuntimeContext context) throws Exception {
        computedTime = new GenericRowData(1);
        rowWithTime = new JoinedRowData();
        Expressions.openAll(context, used);
    }

    @Override
    public long eventTime(RowData row) {
        lastEventTime = clock == null ? Watermarks.NONE : clock.eventTime(row);
        return lastEventTime;
    }

    @Override
    public long watermark(RowData row, long eventTime) {
        return clock == null ? Watermarks.NONE : clock.watermark(row, eventTime);
    }

    @Override
    public @Nullable RowData finish(RowData row, byte @Nullable [] trace) {
        if (projection == null) {
            return row;
        }
        RowData input = row;
        if (passesComputedTime) {
            computedTime.setField(0, TimestampData.fromEpochMillis(lastEventTime));
            input = rowWithTime.replace(row, computedTime);
        }
        RowData finished = projection.apply(input);
        if (trace != null && finished != null) {
            RowTrace.stamp(trace, lastEventTime);
            ((BoxedWrapperRowData) finished).setNonPrimitiveValue(finished.getArity() - 1, trace);
        }
        return finished;
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(used);
    }
}
