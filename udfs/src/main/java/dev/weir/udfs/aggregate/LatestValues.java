package dev.weir.udfs.aggregate;

import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.util.InstantiationUtil;
import org.jspecify.annotations.Nullable;

/** The values of the rows with the latest times. Of rows with one time, the last to arrive is the latest. */
public final class LatestValues extends Summary<LatestValues> {
    private static final long serialVersionUID = 1L;
    private static final Comparator<Entry> OLDEST_FIRST =
            Comparator.comparing(Entry::time).thenComparingLong(Entry::arrival);

    private record Entry(
            Instant time, long arrival, @Nullable Object value) {}

    private final transient PriorityQueue<Entry> kept = new PriorityQueue<>(1, OLDEST_FIRST);
    private int limit;
    private long arrivals;

    void add(@Nullable Object value, Instant time, int wantedLimit) {
        limit = wantedLimit;
        kept.add(new Entry(time, arrivals++, value));
        if (kept.size() > limit) {
            kept.remove();
        }
    }

    /** Oldest first. */
    @Nullable
    Object[] values() {
        return inOrder().stream().map(Entry::value).toArray();
    }

    private List<Entry> inOrder() {
        return kept.stream().sorted(OLDEST_FIRST).toList();
    }

    @Override
    void clear() {
        kept.clear();
    }

    @Override
    void merge(LatestValues other) {
        other.inOrder().forEach(entry -> add(entry.value(), entry.time(), other.limit));
    }

    @Override
    void writeContent(DataOutputView out) throws IOException {
        out.writeInt(limit);
        BYTES.serialize(InstantiationUtil.serializeObject(values()), out);
        for (Entry entry : inOrder()) {
            out.writeLong(entry.time().getEpochSecond());
            out.writeInt(entry.time().getNano());
        }
    }

    @Override
    void readContent(DataInputView in) throws IOException {
        limit = in.readInt();
        try {
            Object[] values = InstantiationUtil.deserializeObject(
                    BYTES.deserialize(in), getClass().getClassLoader());
            for (Object value : values) {
                add(value, Instant.ofEpochSecond(in.readLong(), in.readInt()), limit);
            }
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }
}
