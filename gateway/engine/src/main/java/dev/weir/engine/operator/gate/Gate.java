package dev.weir.engine.operator.gate;

import dev.weir.engine.Initializer;
import dev.weir.engine.ledger.Ledger;
import dev.weir.engine.ledger.LedgerReporter;
import dev.weir.engine.state.SavedWatermark;
import dev.weir.engine.time.Watermarks;
import java.util.Arrays;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * Stands before a stock event-time operator, and records the rows that it would drop without a word. The gate sees
 * each watermark first and remembers it across restores, so no late row gets past.
 */
abstract class Gate extends AbstractStreamOperator<RowData> implements LedgerReporter {
    private static final long serialVersionUID = 1L;

    private final long holdBack;
    private final LatenessCheck[] checks;
    private transient SavedWatermark savedWatermark;
    private transient long flinkWatermark;
    private transient ProjectedRowData[] withoutTrace;

    /** @param checks one for each input */
    Gate(long holdBack, LatenessCheck... checks) {
        this.checks = checks;
        this.holdBack = holdBack;
    }

    @Initializer
    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        savedWatermark = new SavedWatermark(context);
        flinkWatermark = savedWatermark.restored();
        withoutTrace =
                Arrays.stream(checks).map(LatenessCheck::newViewWithoutTrace).toArray(ProjectedRowData[]::new);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        savedWatermark.save(flinkWatermark);
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        flinkWatermark = Math.max(flinkWatermark, mark.getTimestamp());
        super.processWatermark(mark);
    }

    /** Sends a row of an input on, unless it is late: to the side output if one is given. */
    final void pass(int input, StreamRecord<RowData> element, @Nullable OutputTag<RowData> side) {
        LatenessCheck check = checks[input];
        RowData row = element.getValue();
        if (check.isLate(row, flinkWatermark)) {
            long watermark = Watermarks.fromFlink(flinkWatermark, holdBack);
            output.collect(Ledger.TAG, new StreamRecord<>(check.report(row, watermark)));
            if (!check.stillCounts()) {
                return;
            }
        }
        StreamRecord<RowData> admitted = element.copy(withoutTrace[input].replaceRow(row));
        if (side == null) {
            output.collect(admitted);
        } else {
            output.collect(side, admitted);
        }
    }
}
