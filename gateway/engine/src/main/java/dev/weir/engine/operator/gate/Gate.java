package dev.weir.engine.operator.gate;

import dev.weir.engine.Initializer;
import dev.weir.engine.ledger.Ledger;
import dev.weir.engine.ledger.LedgerReporter;
import dev.weir.engine.state.SavedWatermark;
import dev.weir.engine.time.Watermarks;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;

/**
 * Stands before a stock event-time operator, and records the rows that it would drop without a word. The gate sees
 * each watermark first and remembers it across restores, so no late row gets past.
 */
abstract class Gate extends AbstractStreamOperator<RowData> implements LedgerReporter {
    private static final long serialVersionUID = 1L;

    private final long holdBack;
    private transient SavedWatermark savedWatermark;
    private transient long flinkWatermark;

    Gate(long holdBack) {
        this.holdBack = holdBack;
    }

    @Initializer
    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        savedWatermark = new SavedWatermark(context);
        flinkWatermark = savedWatermark.restored();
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

    final boolean admits(LatenessCheck check, RowData row) {
        if (!check.isLate(row, flinkWatermark)) {
            return true;
        }
        long watermark = Watermarks.fromFlink(flinkWatermark, holdBack);
        output.collect(Ledger.TAG, new StreamRecord<>(check.report(row, watermark)));
        return check.stillCounts();
    }
}
