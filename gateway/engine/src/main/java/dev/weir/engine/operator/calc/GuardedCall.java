package dev.weir.engine.operator.calc;

import dev.weir.engine.Initializer;
import dev.weir.engine.function.CallFunction;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** An expression within a stock operator, as a function of the values that it reads. Where it fails it is NULL. */
public final class GuardedCall extends CallFunction {
    private static final long serialVersionUID = 1L;

    private final GuardedExpressions expression;

    private transient LedgerTap tap;
    private transient RowData.FieldGetter value;

    /** @param expression gives one column, of the type {@code result}, from a row of the {@code arguments} */
    public GuardedCall(GuardedExpressions expression, RowType arguments, LogicalType result) {
        super(arguments.getChildren(), result.copy(true));
        this.expression = expression;
    }

    @Initializer
    @Override
    public void open(FunctionContext context) throws Exception {
        tap = LedgerTap.latest();
        value = RowData.createFieldGetter(result, 0);
        expression.expressions().open(tap.getRuntimeContext());
    }

    public @Nullable Object eval(Object... values) {
        RowData row = expression.apply(GenericRowData.of(values), tap.ledger());
        return row == null ? null : value.getFieldOrNull(row);
    }

    @Override
    public void close() throws Exception {
        expression.expressions().close();
    }
}
