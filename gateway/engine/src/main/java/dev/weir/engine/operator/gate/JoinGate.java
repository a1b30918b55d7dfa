package dev.weir.engine.operator.gate;

import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.OutputTag;

/**
 * The {@link Gate} of a join. Both inputs pass through it, since the join's watermark is the lesser of theirs; the
 * right one leaves by a side output.
 */
public final class JoinGate extends Gate implements TwoInputStreamOperator<RowData, RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private final OutputTag<RowData> rightOutput;

    public JoinGate(LatenessCheck left, LatenessCheck right, OutputTag<RowData> rightOutput, long holdBack) {
        super(holdBack, left, right);
        this.rightOutput = rightOutput;
    }

    @Override
    public void processElement1(StreamRecord<RowData> element) {
        pass(0, element, null);
    }

    @Override
    public void processElement2(StreamRecord<RowData> element) {
        pass(1, element, rightOutput);
    }
}
