package dev.weir.engine.operator.gate;

import dev.weir.engine.Initializer;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.util.OutputTag;

/**
 * The {@link Gate} of a join. Both inputs pass through it, since the join's watermark is the lesser of theirs; the
 * right one leaves by a side output.
 */
public final class JoinGate extends Gate implements TwoInputStreamOperator<RowData, RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private final LatenessCheck left;
    private final LatenessCheck right;
    private final OutputTag<RowData> rightOutput;
    private transient ProjectedRowData admittedLeft;
    private transient ProjectedRowData admittedRight;

    public JoinGate(LatenessCheck left, LatenessCheck right, OutputTag<RowData> rightOutput, long holdBack) {
        super(holdBack);
        this.left = left;
        this.right = right;
        this.rightOutput = rightOutput;
    }

    @Initializer
    @Override
    public void open() {
        admittedLeft = left.newViewWithoutTrace();
        admittedRight = right.newViewWithoutTrace();
    }

    @Override
    public void processElement1(StreamRecord<RowData> element) {
        if (admits(left, element.getValue())) {
            output.collect(element.copy(admittedLeft.replaceRow(element.getValue())));
        }
    }

    @Override
    public void processElement2(StreamRecord<RowData> element) {
        if (admits(right, element.getValue())) {
            output.collect(rightOutput, element.copy(admittedRight.replaceRow(element.getValue())));
        }
    }
}
