package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Builtin;
import dev.weir.engine.aggregate.AggregateSpec.Function;
import dev.weir.engine.state.HeapMeter;
import dev.weir.engine.state.Key;
import dev.weir.engine.state.KeyCodec;
import dev.weir.engine.state.KeyTable;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** COUNT, SUM, AVG and the spreads of DISTINCT values. */
final class Distinct implements Aggregator.Retractable {
    private final KeyCodec codec;
    private final int place;
    private final Key value = new Key();

    /** Sums the values when a result is wanted; null for COUNT. */
    private final @Nullable Aggregator sum;

    private final Accumulators total;
    private final boolean countsOccurrences;

    /** @param retracts whether slices will be taken back, which takes knowing how often each value occurred */
    Distinct(Builtin spec, RowType input, boolean retracts, AccumulatorLayout layout) {

        codec = new KeyCodec(input, spec.arguments());
        place = layout.claimObject();
        countsOccurrences = retracts;
        AccumulatorLayout totalLayout = new AccumulatorLayout();
        sum = spec.function() == Function.COUNT
                ? null
                : Aggregator.sum(spec, input.getTypeAt(spec.arguments().get(0)), 0, totalLayout);
        total = new Accumulators(totalLayout, new HeapMeter());
        total.reserve(1);
    }

    private static final class Values {
        final KeyTable table;
        long[] occurrences = {};
        int present;
        long charged;

        Values(int expected) {
            table = new KeyTable(expected);
        }
    }

    @Override
    public void add(Accumulators into, int group, RowData row, long time) {
        codec.encode(row, value);
        Values values = valuesOf(into, group, 1);
        int known = values.table.size();
        count(values, 1);
        if (values.table.size() != known) {
            charge(into, group, values);
        }
    }

    @Override
    public void merge(Accumulators into, int group, Accumulators from, int source) {
        combine(into, group, from, source, 1);
    }

    @Override
    public void retract(Accumulators into, int group, Accumulators from, int source) {
        combine(into, group, from, source, -1);
    }

    private void combine(Accumulators into, int group, Accumulators from, int source, int sign) {
        if (from.object(source, place) instanceof Values others) {
            Values values = valuesOf(into, group, others.present);
            for (int i = 0; i < others.table.size(); i++) {
                others.table.get(i, value);
                count(values, sign * occurrences(others, i));
            }
            charge(into, group, values);
        }
    }

    /** Counts {@link #value} so many times more, or fewer. */
    private void count(Values values, long times) {
        int number = values.table.add(value);
        if (countsOccurrences) {
            values.occurrences = LongArrays.grow(values.occurrences, number + 1);
            long before = values.occurrences[number];
            values.occurrences[number] = before + times;
            values.present += Long.signum(before + times) - Long.signum(before);
        } else {
            values.present = values.table.size();
        }
    }

    private long occurrences(Values values, int number) {
        return countsOccurrences ? values.occurrences[number] : 1;
    }

    private Values valuesOf(Accumulators in, int group, int expected) {
        if (in.object(group, place) instanceof Values values) {
            return values;
        }
        Values values = new Values(expected);
        in.setObject(group, place, values);
        return values;
    }

    private static void charge(Accumulators in, int group, Values values) {
        long bytes = 48 + values.table.bytes() + 8L * values.occurrences.length;
        in.charge(group, bytes - values.charged);
        values.charged = bytes;
    }

    @Override
    public @Nullable Object result(Accumulators from, int group) {
        Values values = (Values) from.object(group, place);
        if (sum == null) {
            return values == null ? 0L : (long) values.present;
        }
        total.clear(0);
        GenericRowData row = new GenericRowData(1);
        for (int i = 0; values != null && i < values.table.size(); i++) {
            if (occurrences(values, i) > 0) {
                values.table.get(i, value);
                codec.decode(value, row);
                sum.add(total, 0, row, 0);
            }
        }
        return sum.result(total, 0);
    }

    @Override
    public void writeObject(Accumulators from, int group, DataOutputView out) throws IOException {
        if (!(from.object(group, place) instanceof Values values)) {
            out.writeInt(0);
            return;
        }
        out.writeInt(values.table.size());
        for (int i = 0; i < values.table.size(); i++) {
            values.table.get(i, value);
            value.write(out);
            if (countsOccurrences) {
                out.writeLong(values.occurrences[i]);
            }
        }
    }

    @Override
    public void readObject(Accumulators into, int group, DataInputView in) throws IOException {
        int size = in.readInt();
        if (size > 0) {
            Values values = valuesOf(into, group, size);
            for (int i = 0; i < size; i++) {
                value.read(in);
                count(values, countsOccurrences ? in.readLong() : 1);
            }
            charge(into, group, values);
        }
    }
}
