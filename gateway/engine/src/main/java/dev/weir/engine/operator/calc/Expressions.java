package dev.weir.engine.operator.calc;

import dev.weir.engine.Initializer;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.io.Serializable;
import java.util.Objects;
import org.apache.flink.api.common.functions.DefaultOpenContext;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.functions.util.FunctionUtils;
import org.apache.flink.table.data.BoxedWrapperRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.generated.GeneratedFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** A generated filter and projection, called apart from what follows it so that its failures are known to be its own. */
public final class Expressions implements Serializable, AutoCloseable {
    private static final long serialVersionUID = 1L;

    private final GeneratedFunction<FlatMapFunction<RowData, RowData>> code;
    private final int[] sharedFrom;
    private final int[] sharedTo;
    private transient @Nullable FlatMapFunction<RowData, RowData> function;
    private transient LastRow result;

    public Expressions(GeneratedFunction<FlatMapFunction<RowData, RowData>> code) {
        this(code, new int[0], new int[0]);
    }

    private Expressions(GeneratedFunction<FlatMapFunction<RowData, RowData>> code, int[] sharedFrom, int[] sharedTo) {
        this.code = code;
        this.sharedFrom = sharedFrom;
        this.sharedTo = sharedTo;
    }

    /** Has texts of the input put in the result as they are, in columns that the code leaves NULL. It would copy each. */
    public Expressions sharingTexts(int[] from, int[] to) {
        return new Expressions(code, from, to);
    }

    static void openAll(RuntimeContext context, @Nullable Expressions... all) throws Exception {
        for (Expressions expressions : all) {
            if (expressions != null) {
                expressions.open(context);
            }
        }
    }

    @Initializer
    public void open(RuntimeContext context) throws Exception {
        result = new LastRow();
        function = code.newInstance(context.getUserCodeClassLoader());
        FunctionUtils.setFunctionRuntimeContext(function, context);
        FunctionUtils.openFunction(function, DefaultOpenContext.INSTANCE);
    }

    /** The projected row, valid until the next call, or null if it is filtered out. */
    public @Nullable RowData apply(RowData row) {

        result.row = null;
        try {
            Objects.requireNonNull(function).flatMap(row, result);
        } catch (Exception e) {
            throw failure(e);
        }
        for (int i = 0; i < sharedFrom.length && result.row != null; i++) {
            if (!row.isNullAt(sharedFrom[i])) {
                ((BoxedWrapperRowData) result.row).setNonPrimitiveValue(sharedTo[i], row.getString(sharedFrom[i]));
            }
        }
        return result.row;
    }

    @Override
    public void close() throws Exception {
        if (function != null) {
            FunctionUtils.closeFunction(function);
        }
    }

    private static WeirException failure(Exception thrown) {
        Throwable cause = thrown;
        while (!(cause instanceof WeirException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        if (cause instanceof WeirException worded) {
            return worded;
        }
        // Jackson adds a place in its own terms.
        String reason = cause.getMessage() == null
                ? "a value is not of the form that its function needs"
                : cause.getMessage().split("\\s+at \\[Source", 2)[0];
        if (cause instanceof ArithmeticException && (reason.contains("zero") || reason.contains("undefined"))) {
            reason = "division by zero";
        }
        return new WeirException(ErrorCode.INVALID_VALUE, "An expression failed: " + reason, thrown);
    }

    private static final class LastRow implements Collector<RowData> {
        private @Nullable RowData row;

        @Override
        public void collect(RowData record) {
            row = record;
        }

        @Override
        public void close() {}
    }
}
