package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Generated;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.Objects;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.dataview.PerKeyStateDataViewStore;
import org.apache.flink.table.runtime.generated.AggsHandleFunction;
import org.jspecify.annotations.Nullable;

/** An aggregate that runs the code that Flink generated for it, with its data views on the heap. */
abstract class GeneratedAggregator implements Aggregator {
    private static final int ROWS_PER_TRIAL = 256;

    final AggsHandleFunction handler;

    final int place;
    private final Generated spec;
    private final RowData.FieldGetter resultGetter;
    private @Nullable RowData trial;
    private int trialRows;

    GeneratedAggregator(Generated spec, RuntimeContext context, AccumulatorLayout layout) throws Exception {
        place = layout.claimObject();
        this.spec = spec;
        handler = spec.code().newInstance(context.getUserCodeClassLoader());
        handler.open(new PerKeyStateDataViewStore(context));
        resultGetter = RowData.createFieldGetter(spec.resultType().copy(true), 0);
    }

    void reset() throws Exception {
        handler.setAccumulators(handler.createAccumulators());
    }

    @Nullable
    Object value() throws Exception {
        return resultGetter.getFieldOrNull(handler.getValue());
    }

    /**
     * Raises a {@code WeirException} if adding the row would fail. Tries it on an accumulator that nobody reads, since one
     * that failed halfway can't be trusted. The trial accumulator is reused because a new one may be dear, so only a
     * failure on a new one counts against the row.
     */
    void screen(RowData row) {
        while (true) {
            boolean fresh = trial == null || ++trialRows % ROWS_PER_TRIAL == 0;
            try {
                handler.setAccumulators(fresh ? handler.createAccumulators() : trial);
                handler.accumulate(row);
                trial = handler.getAccumulators();
                return;
            } catch (Exception e) {
                trial = null;
                if (fresh) {
                    throw failure(reasonOf(e), e);
                }
            }
        }
    }

    WeirException failure(String reason, @Nullable Throwable cause) {
        String message = "The aggregate for column \"" + spec.name() + "\" failed: " + reason;
        return new WeirException(ErrorCode.INVALID_VALUE, message, cause);
    }

    static String reasonOf(Exception fault) {
        return Objects.requireNonNullElse(fault.getMessage(), fault.getClass().getSimpleName());
    }
}
