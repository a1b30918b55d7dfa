package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Generated;
import dev.weir.engine.state.RowBuffer;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.jspecify.annotations.Nullable;

/**
 * A generated aggregate that can't merge, or whose answer depends on order. A group keeps its rows, and the code is
 * run over them in event-time order, ties by arrival, whenever a result is wanted.
 */
final class KeptRows extends GeneratedAggregator implements Aggregator.Retractable {
    private static final int OVERHEAD = 96;
    private static final int PAGE_BYTES = 32 << 10;

    private final RowDataSerializer serializer;

    KeptRows(Generated spec, RuntimeContext context, RowDataSerializer serializer, AccumulatorLayout layout)
            throws Exception {
        super(spec, context, layout);
        this.serializer = serializer;
    }

    @Override
    public void add(Accumulators into, int group, RowData row, long time) {
        change(into, group, rows -> rows.stamp(time).add(serializer.toBinaryRow(row)));
    }

    @Override
    public void merge(Accumulators into, int group, Accumulators from, int source) {
        if (from.object(source, place) instanceof RowBuffer others) {
            change(into, group, rows -> others.entries().forEach(rows::add));
        }
    }

    @Override
    public void retract(Accumulators into, int group, Accumulators from, int source) {
        if (from.object(source, place) instanceof RowBuffer others) {
            // Rows with the same time are in the same slice, so times identify the slice's rows.
            LongSet times = LongOpenHashSet.toSet(others.entries().stream().mapToLong(entry -> entry.stamp(0)));
            change(into, group, rows -> rows.removeIf(entry -> times.contains(entry.stamp(0))));
        }
    }

    /** A row's stamp is its time. */
    private void change(Accumulators in, int group, Consumer<RowBuffer> change) {
        RowBuffer rows = (RowBuffer) in.object(group, place);
        if (rows == null) {
            rows = new RowBuffer(1, PAGE_BYTES);
            in.setObject(group, place, rows);
            in.charge(group, OVERHEAD);
        }
        long before = rows.heapBytes();
        change.accept(rows);
        in.charge(group, rows.heapBytes() - before);
    }

    @Override
    public @Nullable Object result(Accumulators from, int group) {
        List<RowBuffer.Entry> rows = from.object(group, place) instanceof RowBuffer kept ? kept.sort() : List.of();
        try {
            reset();
            for (RowBuffer.Entry entry : rows) {
                handler.accumulate(entry.row(serializer.getArity()));
            }
            return value();
        } catch (Exception e) {
            throw failure(reasonOf(e), e);
        }
    }

    @Override
    public void writeObject(Accumulators from, int group, DataOutputView out) throws IOException {
        if (from.object(group, place) instanceof RowBuffer rows) {
            out.writeInt(rows.size());
            rows.write(out);
        } else {
            out.writeInt(0);
        }
    }

    @Override
    public void readObject(Accumulators into, int group, DataInputView in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            long time = in.readLong();
            add(into, group, serializer.deserialize(in), time);
        }
    }
}
