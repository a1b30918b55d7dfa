package dev.weir.engine.operator.gate;

import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;

/** The {@link Gate} of an operator with one input. */
public final class SingleGate extends Gate implements OneInputStreamOperator<RowData, RowData> {
    private static final long serialVersionUID = 1L;

    public SingleGate(LatenessCheck check, long holdBack) {
        super(holdBack, check);
    }

    @Override
    public void processElement(StreamRecord<RowData> element) {
        pass(0, element, null);
    }
}
