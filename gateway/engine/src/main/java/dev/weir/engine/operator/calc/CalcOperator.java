package dev.weir.engine.operator.calc;

import dev.weir.engine.ledger.LedgerReporter;
import java.util.Objects;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Filters and projects rows, and accounts for those on which an expression fails.
 *
 * <p>Above a window that corrects its results in place there is no earlier value to retract, so a correction that no
 * longer yields a row becomes a delete by key.
 */
public final class CalcOperator extends ExpressionOperator
        implements OneInputStreamOperator<RowData, RowData>, LedgerReporter {
    private static final long serialVersionUID = 1L;

    private final GuardedExpressions expressions;
    private final @Nullable Expressions keyOnly;

    /** @param keyOnly the projection with all but the key left NULL; null unless the input is corrected in place */
    public CalcOperator(GuardedExpressions expressions, @Nullable Expressions keyOnly) {
        super(expressions.expressions(), keyOnly);
        this.expressions = expressions;
        this.keyOnly = keyOnly;
    }

    @Override
    public void processElement(StreamRecord<RowData> element) {
        RowData row = element.getValue();
        RowKind kind = row.getRowKind();
        RowData result = keyOnly != null && kind == RowKind.DELETE ? null : expressions.apply(row, output);
        if (result != null) {
            send(result, kind);
        } else if (keyOnly != null && kind != RowKind.INSERT) {
            send(Objects.requireNonNull(keyOnly.apply(row)), RowKind.DELETE);
        }
    }

    private void send(RowData row, RowKind kind) {
        row.setRowKind(kind);
        send(row);
    }
}
