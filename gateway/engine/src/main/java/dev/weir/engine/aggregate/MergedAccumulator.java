package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Generated;
import java.io.IOException;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.types.StringValue;
import org.jspecify.annotations.Nullable;

/**
 * A generated aggregate that can merge. A group holds its accumulator row, or, once the code has failed on it, the
 * reason, which is raised when its result is wanted.
 */
final class MergedAccumulator extends GeneratedAggregator {
    private static final int OVERHEAD = 200;
    private static final int HEAP_BYTES_PER_STORED_BYTE = 4;
    private static final int SMALL_GROUP_ROWS = 64;
    private static final int SMALL_GROUPS_PER_SAMPLE = 61;

    private final RowDataSerializer serializer;
    private final DataOutputSerializer scale = new DataOutputSerializer(256);

    private final int rows;
    private long smallGroupsSeen;
    private long smallGroupBytes;

    /** An accumulator with what it was last estimated to weigh, and how many rows it had then. */
    private static final class Held {
        @Nullable
        RowData accumulator;

        @Nullable
        String failure;

        long bytes;
        long weighedAt;
    }

    MergedAccumulator(Generated spec, RuntimeContext context, AccumulatorLayout layout) throws Exception {
        super(spec, context, layout);
        serializer = new RowDataSerializer(spec.accumulatorType());

        rows = layout.claimWords(1);
    }

    @Override
    public void add(Accumulators into, int group, RowData row, long time) {
        Held held = heldBy(into, group);
        if (held.failure == null) {
            try {
                load(held);
                handler.accumulate(row);
                keep(into, group, held, handler.getAccumulators(), 1);
            } catch (Exception e) {
                held.failure = reasonOf(e);
            }
        }
    }

    @Override
    public void merge(Accumulators into, int group, Accumulators from, int source) {
        if (!(from.object(source, place) instanceof Held other)) {
            return;
        }
        Held held = heldBy(into, group);
        if (held.failure == null) {
            held.failure = other.failure;
        }
        if (held.failure == null) {
            try {
                // A merge may keep or change parts of what it is given.
                RowData merged = serializer.copy(other.accumulator);
                if (held.accumulator != null) {
                    load(held);
                    handler.merge(merged);
                    merged = handler.getAccumulators();
                }
                keep(into, group, held, merged, from.word(source, rows));
            } catch (Exception e) {
                held.failure = reasonOf(e);
            }
        }
    }

    private Held heldBy(Accumulators in, int group) {
        if (in.object(group, place) instanceof Held held) {
            return held;
        }
        Held held = new Held();
        in.setObject(group, place, held);
        return held;
    }

    private void load(@Nullable Held held) throws Exception {
        if (held == null || held.accumulator == null) {
            reset();
        } else {
            handler.setAccumulators(held.accumulator);
        }
    }

    private void keep(Accumulators into, int group, Held held, RowData accumulator, long newRows) throws IOException {
        held.accumulator = accumulator;
        into.addToWord(group, rows, newRows);
        long count = into.word(group, rows);
        if (count >= 2 * held.weighedAt) {
            long bytes = weigh(accumulator, count);
            into.charge(group, bytes - held.bytes);
            held.bytes = bytes;
            held.weighedAt = count;
        }
    }

    /** Weighing takes serializing, so it is done as a group's rows double, and for only a sample of small groups. */
    private long weigh(RowData accumulator, long count) throws IOException {
        boolean small = count < SMALL_GROUP_ROWS;
        if (small && smallGroupsSeen++ % SMALL_GROUPS_PER_SAMPLE != 0) {
            return smallGroupBytes;
        }
        scale.clear();
        serializer.serialize(accumulator, scale);
        long bytes = OVERHEAD + (long) HEAP_BYTES_PER_STORED_BYTE * scale.length();
        if (small) {
            smallGroupBytes = bytes;
        }
        return bytes;
    }

    @Override
    public @Nullable Object result(Accumulators from, int group) {
        Held held = (Held) from.object(group, place);
        if (held != null && held.failure != null) {
            throw failure(held.failure, null);
        }
        try {
            load(held);
            Object value = value();
            if (held != null) {
                held.accumulator = handler.getAccumulators();
            }
            return value;
        } catch (Exception e) {
            throw failure(reasonOf(e), e);
        }
    }

    @Override
    public void writeObject(Accumulators from, int group, DataOutputView out) throws IOException {
        Held held = (Held) from.object(group, place);
        out.writeBoolean(held != null);
        if (held != null) {
            StringValue.writeString(held.failure, out);
            if (held.failure == null) {
                serializer.serialize(held.accumulator, out);
            }
        }
    }

    @Override
    public void readObject(Accumulators into, int group, DataInputView in) throws IOException {
        if (in.readBoolean()) {
            Held held = heldBy(into, group);
            held.failure = StringValue.readString(in);
            if (held.failure == null) {
                keep(into, group, held, serializer.deserialize(in), 0);
            }
        }
    }
}
