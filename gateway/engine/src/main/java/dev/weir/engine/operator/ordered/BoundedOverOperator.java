package dev.weir.engine.operator.ordered;

import dev.weir.engine.Initializer;
import dev.weir.engine.time.Watermarks;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.operators.KeyedProcessOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;

/**
 * Runs Flink's function for an {@code OVER} with a bounded frame. That takes a new key to have reached 1970, and drops
 * its earlier rows without a word, so this tells it that the key has reached no time yet.
 */
public final class BoundedOverOperator extends KeyedProcessOperator<RowData, RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private final int timeColumn;
    private transient ValueState<Long> reached;

    public BoundedOverOperator(KeyedProcessFunction<RowData, RowData, RowData> stock, int timeColumn) {
        super(stock);
        this.timeColumn = timeColumn;
    }

    @Initializer
    @Override
    public void open() throws Exception {
        super.open();
        reached = getRuntimeContext().getState(new ValueStateDescriptor<>("lastTriggeringTsState", Types.LONG));
    }

    @Override
    public void processElement(StreamRecord<RowData> element) throws Exception {
        if (element.getValue().getLong(timeColumn) <= 0 && reached.value() == null) {
            reached.update(Watermarks.NONE);
        }
        super.processElement(element);
    }
}
