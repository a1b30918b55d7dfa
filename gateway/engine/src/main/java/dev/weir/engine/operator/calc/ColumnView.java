package dev.weir.engine.operator.calc;

import dev.weir.engine.Initializer;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.ProjectedRowData;

/** Passes on some columns of each row as a view of it. Generated code would copy every string. */
public final class ColumnView extends ExpressionOperator implements OneInputStreamOperator<RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private final int[] columns;

    private transient ProjectedRowData view;

    public ColumnView(int[] columns) {
        this.columns = columns.clone();
    }

    @Initializer
    @Override
    public void open() throws Exception {
        super.open();
        view = ProjectedRowData.from(columns);
    }

    @Override
    public void processElement(StreamRecord<RowData> element) {
        send(view.replaceRow(element.getValue()));
    }
}
