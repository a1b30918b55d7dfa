package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Function;
import java.io.IOException;
import java.util.Objects;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.runtime.typeutils.InternalSerializers;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one of a group's values: MIN or MAX of a comparable object, or FIRST_VALUE or LAST_VALUE by event time, with
 * ties going by arrival.
 */
final class ChosenValue implements Aggregator {
    private static final int OVERHEAD = 128;

    private final Function function;
    private final RowData.FieldGetter getter;
    private final TypeSerializer<Object> serializer;
    private final int chosen;
    private final int chosenTime;

    ChosenValue(Function function, LogicalType argument, int column, AccumulatorLayout layout) {
        this.function = function;
        getter = RowData.createFieldGetter(argument, column);
        serializer = InternalSerializers.create(argument);
        chosen = layout.claimObject();
        chosenTime = layout.claimWords(1);
    }

    @Override
    public void add(Accumulators into, int group, RowData row, long time) {
        Object value = Objects.requireNonNull(getter.getFieldOrNull(row));
        if (wins(into, group, value, time)) {
            choose(into, group, serializer.copy(value), time);
        }
    }

    @Override
    public void merge(Accumulators into, int group, Accumulators from, int source) {
        Object value = from.object(source, chosen);
        long time = from.word(source, chosenTime);
        if (value != null && wins(into, group, value, time)) {
            choose(into, group, value, time);
        }
    }

    @SuppressWarnings("unchecked")
    private boolean wins(Accumulators in, int group, Object value, long time) {
        Object held = in.object(group, chosen);
        return held == null
                || switch (function) {
                    case FIRST_VALUE -> time < in.word(group, chosenTime);
                    case LAST_VALUE -> time >= in.word(group, chosenTime);
                    case MIN -> ((Comparable<Object>) value).compareTo(held) < 0;
                    default -> ((Comparable<Object>) value).compareTo(held) > 0;
                };
    }

    private void choose(Accumulators into, int group, Object value, long time) {
        into.charge(group, sizeOf(value) - sizeOf(into.object(group, chosen)));
        into.setObject(group, chosen, value);
        into.setWord(group, chosenTime, time);
    }

    private static long sizeOf(@Nullable Object value) {
        return value == null ? 0 : OVERHEAD + (value instanceof BinaryStringData text ? text.getSizeInBytes() : 0);
    }

    @Override
    public @Nullable Object result(Accumulators from, int group) {
        return from.object(group, chosen);
    }

    @Override
    public void writeObject(Accumulators from, int group, DataOutputView out) throws IOException {
        Object value = from.object(group, chosen);
        out.writeBoolean(value != null);
        if (value != null) {
            serializer.serialize(value, out);
        }
    }

    @Override
    public void readObject(Accumulators into, int group, DataInputView in) throws IOException {
        if (in.readBoolean()) {
            choose(into, group, serializer.deserialize(in), into.word(group, chosenTime));
        }
    }
}
