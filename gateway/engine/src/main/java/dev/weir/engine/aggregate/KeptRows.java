package dev.weir.engine.aggregate;

import dev.weir.engine.aggregate.AggregateSpec.Generated;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.binary.BinarySegmentUtils;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.jspecify.annotations.Nullable;

/**
 * A generated aggregate that can't merge, or whose answer depends on order. A group keeps its rows, and the code is
 * run over them in event-time order, ties by arrival, whenever a result is wanted.
 */
final class KeptRows implements Aggregator.Retractable {
    private static final int OVERHEAD = 56;

    private final Generated spec;
    private final GeneratedCode code;
    private final RowDataSerializer serializer;
    private final int place;

    private static final class Kept {
        final long time;
        final byte[] row;

        Kept(long time, byte[] row) {
            this.time = time;
            this.row = row;
        }
    }

    KeptRows(Generated spec, GeneratedCode code, RowDataSerializer serializer, AccumulatorLayout layout) {
        this.spec = spec;
        this.code = code;
        this.serializer = serializer;
        place = layout.claimObject();
    }

    @Override
    public void add(Accumulators into, int group, RowData row, long time) {
        BinaryRowData binary = serializer.toBinaryRow(row);
        byte[] bytes =
                BinarySegmentUtils.copyToBytes(binary.getSegments(), binary.getOffset(), binary.getSizeInBytes());
        keep(into, group, new Kept(time, bytes));
    }

    @Override
    public void merge(Accumulators into, int group, Accumulators from, int source) {
        for (Kept kept : rowsOf(from, source)) {
            keep(into, group, kept);
        }
    }

    @Override
    public void retract(Accumulators into, int group, Accumulators from, int source) {
        // Rows with the same time are in the same slice, so times identify the slice's rows.
        LongSet times = new LongOpenHashSet();
        for (Kept kept : rowsOf(from, source)) {
            times.add(kept.time);
            into.charge(group, -OVERHEAD - kept.row.length);
        }
        if (!times.isEmpty()) {
            rowsOf(into, group).removeIf(kept -> times.contains(kept.time));
        }
    }

    private void keep(Accumulators into, int group, Kept kept) {
        if (into.object(group, place) == null) {
            into.setObject(group, place, new ArrayList<Kept>(2));
            into.charge(group, OVERHEAD);
        }
        rowsOf(into, group).add(kept);
        into.charge(group, OVERHEAD + kept.row.length);
    }

    @SuppressWarnings("unchecked")
    private List<Kept> rowsOf(Accumulators in, int group) {
        Object rows = in.object(group, place);
        return rows == null ? List.of() : (List<Kept>) rows;
    }

    @Override
    public @Nullable Object result(Accumulators from, int group) {
        List<Kept> rows = rowsOf(from, group);
        if (rows.size() > 1) {
            rows.sort(Comparator.comparingLong(kept -> kept.time));
        }
        try {
            code.reset();
            for (Kept kept : rows) {
                // The code may hold on to the row's values, so each gets a row of its own.
                BinaryRowData row = new BinaryRowData(serializer.getArity());
                row.pointTo(MemorySegmentFactory.wrap(kept.row), 0, kept.row.length);
                code.handler.accumulate(row);
            }
            return code.value();
        } catch (Exception e) {
            throw AggregateFaults.failure(spec, AggregateFaults.reasonOf(e), e);
        }
    }

    @Override
    public void screen(RowData row) {
        code.screen(row);
    }

    @Override
    public void writeObject(Accumulators from, int group, DataOutputView out) throws IOException {
        List<Kept> rows = rowsOf(from, group);
        out.writeInt(rows.size());
        for (Kept kept : rows) {
            out.writeLong(kept.time);
            out.writeInt(kept.row.length);
            out.write(kept.row);
        }
    }

    @Override
    public void readObject(Accumulators into, int group, DataInputView in) throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            Kept kept = new Kept(in.readLong(), new byte[in.readInt()]);
            in.readFully(kept.row);
            keep(into, group, kept);
        }
    }

    @Override
    public void close() throws Exception {
        code.handler.close();
    }
}
