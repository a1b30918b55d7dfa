package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Builtin;
import dev.weir.engine.aggregate.AggregateSpec.Function;
import dev.weir.engine.aggregate.AggregateSpec.Generated;
import dev.weir.engine.state.LongForm;
import java.io.IOException;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** How one aggregate is computed. Its values live in {@link Accumulators}, in the places that it claimed. */
interface Aggregator {
    /** @param retracts whether slices will be taken back */
    static Aggregator of(
            AggregateSpec spec, RowType input, boolean retracts, RuntimeContext context, AccumulatorLayout layout)
            throws Exception {
        if (spec instanceof Generated generated) {

            return generated.merges()
                    ? new MergedAccumulator(generated, context, layout)
                    : new KeptRows(generated, context, new RowDataSerializer(input), layout);
        }
        Builtin builtin = (Builtin) spec;
        Function function = builtin.function();
        if (builtin.distinct() && function != Function.MIN && function != Function.MAX) {
            return new Distinct(builtin, input, retracts, layout);
        }
        if (function == Function.COUNT) {
            boolean everyRow = builtin.arguments().isEmpty() && builtin.filter() == AggregateSpec.NO_FILTER;
            return new Count(everyRow ? Accumulators.ROWS : layout.claimWords(1));
        }
        int column = builtin.arguments().get(0);
        LogicalType type = input.getTypeAt(column);
        LongForm form = LongForm.of(type);
        return switch (function) {
            case MIN, MAX ->
                form == null
                        ? new ChosenValue(function, type, column, layout)
                        : new LongExtreme(form, column, function == Function.MAX, layout);
            case FIRST_VALUE, LAST_VALUE -> new ChosenValue(function, type, column, layout);
            default -> sum(builtin, type, column, layout);
        };
    }

    static Aggregator sum(Builtin spec, LogicalType argument, int column, AccumulatorLayout layout) {
        if (!argument.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)) {
            return new ExactSum(spec, argument, column, layout);
        }
        return spec.function().isSpread()
                ? new FloatingSpread(spec, argument, column, layout)
                : new FloatingSum(spec, argument, column, layout);
    }

    /** @param row is reused by the caller */
    void add(Accumulators into, int group, RowData row, long time);

    /** Leaves the source as it was, and shares nothing with it that can change. */
    void merge(Accumulators into, int group, Accumulators from, int source);

    /** Raises a {@code WeirException} if there is no right answer to give. */
    @Nullable
    Object result(Accumulators from, int group);

    /** Writes the group's object, if it has one; words are written for it. */
    default void writeObject(Accumulators from, int group, DataOutputView out) throws IOException {}

    default void readObject(Accumulators into, int group, DataInputView in) throws IOException {}

    /** An aggregate that can exactly take back a slice of time that was merged into it. */
    interface Retractable extends Aggregator {
        void retract(Accumulators into, int group, Accumulators from, int source);
    }
}
