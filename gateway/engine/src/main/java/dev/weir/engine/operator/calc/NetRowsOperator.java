package dev.weir.engine.operator.calc;

import dev.weir.engine.Initializer;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.util.RowDataUtil;

/** Reduces a changelog that ends, keyed by the whole row, to inserts of the rows that are left. */
public final class NetRowsOperator extends AbstractStreamOperator<RowData>
        implements OneInputStreamOperator<RowData, RowData>, BoundedOneInput {
    private static final long serialVersionUID = 1L;
    private static final ValueStateDescriptor<Long> COPIES = new ValueStateDescriptor<>("copies", Types.LONG);

    private transient ValueState<Long> copies;

    @Initializer
    @Override
    public void open() throws Exception {
        copies = getPartitionedState(COPIES);
    }

    @Override
    public void processElement(StreamRecord<RowData> element) throws Exception {
        Long before = copies.value();
        long after = (before == null ? 0 : before) + (RowDataUtil.isAccumulateMsg(element.getValue()) ? 1 : -1);
        if (after == 0) {
            copies.clear();
        } else {
            copies.update(after);
        }
    }

    @Override
    public void processWatermark(Watermark mark) {
        // Held back: every row is still to come.
    }

    @Override
    public void endInput() throws Exception {
        this.<RowData>getKeyedStateBackend()
                .applyToAllKeys(
                        VoidNamespace.INSTANCE,
                        VoidNamespaceSerializer.INSTANCE,
                        COPIES,
                        (row, state) -> send(row, state.value()));
        super.processWatermark(Watermark.MAX_WATERMARK);
    }

    private void send(RowData row, long count) {
        if (count < 0) {
            throw new WeirException(
                            ErrorCode.INVALID_QUERY, "The query withdrew a row that differs from the one it had given.")
                    .withHint("Keep functions such as NOW() and RAND() out of a query whose rows are updated.");
        }
        for (long i = 0; i < count; i++) {
            output.collect(new StreamRecord<>(row));
        }
    }
}
