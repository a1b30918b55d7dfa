package dev.weir.engine.operator.gate;

import dev.weir.engine.Initializer;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.ProjectedRowData;

/** The {@link Gate} of an operator with one input. */
public final class SingleGate extends Gate implements OneInputStreamOperator<RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private final LatenessCheck check;
    private transient ProjectedRowData admitted;

    public SingleGate(LatenessCheck check, long holdBack) {
        super(holdBack);
        this.check = check;
    }

    @Initializer
    @Override
    public void open() {
        admitted = check.newViewWithoutTrace();
    }

    @Override
    public void processElement(StreamRecord<RowData> element) {
        if (admits(check, element.getValue())) {
            output.collect(element.copy(admitted.replaceRow(element.getValue())));
        }
    }
}
