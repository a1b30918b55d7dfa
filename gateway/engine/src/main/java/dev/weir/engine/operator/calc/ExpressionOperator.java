package dev.weir.engine.operator.calc;

import dev.weir.engine.Initializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** An operator that opens and closes the expressions that it runs, and sends all of its rows in one reused record. */
public abstract class ExpressionOperator extends AbstractStreamOperator<RowData> {
    private static final long serialVersionUID = 1L;

    private final @Nullable Expressions[] used;
    private transient StreamRecord<RowData> outgoing;

    protected ExpressionOperator(@Nullable Expressions... used) {
        this.used = used;
    }

    @Initializer
    @Override
    public void open() throws Exception {
        outgoing = new StreamRecord<>(null);
        Expressions.openAll(getRuntimeContext(), used);
    }

    protected final void send(RowData row) {
        output.collect(outgoing.replace(row));
    }

    @Override
    public void close() throws Exception {
        super.close();
        IOUtils.closeAll(used);
    }
}
