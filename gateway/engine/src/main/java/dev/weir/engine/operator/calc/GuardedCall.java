package dev.weir.engine.operator.calc;

import dev.weir.engine.Initializer;
import dev.weir.engine.function.Signatures;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** An expression within a stock operator, as a function of the values that it reads. Where it fails it is NULL. */
public final class GuardedCall extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    private final GuardedExpressions expression;
    private final RowType arguments;
    private final LogicalType result;

    private transient LedgerTap tap;
    private transient RowData.FieldGetter value;

    /** @param expression gives one column, of the type {@code result}, from a row of the {@code arguments} */
    public GuardedCall(GuardedExpressions expression, RowType arguments, LogicalType result) {
        this.expression = expression;
        this.arguments = arguments;
        this.result = result.copy(true);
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

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return Signatures.scalar(arguments.getChildren(), result);
    }
}
