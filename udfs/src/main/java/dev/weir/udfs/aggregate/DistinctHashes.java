package dev.weir.udfs.aggregate;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import java.io.IOException;
import java.util.Arrays;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** The 64-bit hashes themselves while they are few, then an UltraLogLog, whose registers no order can change. */
public final class DistinctHashes extends Summary<DistinctHashes> {
    static final int EXACT_LIMIT = 1000;

    private static final long serialVersionUID = 1L;
    /** 16 KB, for a standard error of 0.6%. */
    private static final int PRECISION = 14;

    private static final int SKETCHED = -1;

    private long[] sorted = {};
    private int size;
    private transient @Nullable UltraLogLog sketch;

    void add(long hash) {
        if (sketch != null) {
            sketch.add(hash);
            return;
        }
        int place = -Arrays.binarySearch(sorted, 0, size, hash) - 1;
        if (place < 0) {
            return;
        }
        if (size == EXACT_LIMIT) {
            sketched().add(hash);
            return;
        }
        if (size == sorted.length) {
            sorted = Arrays.copyOf(sorted, Math.max(4, 2 * size));
        }
        System.arraycopy(sorted, place, sorted, place + 1, size++ - place);
        sorted[place] = hash;
    }

    long count() {
        return sketch == null ? size : Math.max(EXACT_LIMIT + 1, Math.round(sketch.getDistinctCountEstimate()));
    }

    private UltraLogLog sketched() {
        if (sketch == null) {
            sketch = UltraLogLog.create(PRECISION);
            Arrays.stream(sorted, 0, size).forEach(sketch::add);
            sorted = new long[0];
            size = 0;
        }
        return sketch;
    }

    @Override
    void clear() {
        size = 0;
        sketch = null;
    }

    @Override
    void merge(DistinctHashes other) {
        if (other.sketch != null) {
            sketched().add(other.sketch);
        }
        for (int i = 0; i < other.size; i++) {
            add(other.sorted[i]);
        }
    }

    @Override
    void writeContent(DataOutputView out) throws IOException {
        if (sketch != null) {
            out.writeInt(SKETCHED);
            BYTES.serialize(sketch.getState(), out);
            return;
        }
        out.writeInt(size);
        for (int i = 0; i < size; i++) {
            out.writeLong(sorted[i]);
        }
    }

    @Override
    void readContent(DataInputView in) throws IOException {
        int stored = in.readInt();
        if (stored == SKETCHED) {
            sketch = UltraLogLog.wrap(BYTES.deserialize(in));
        }
        for (int i = 0; i < stored; i++) {
            add(in.readLong());
        }
    }
}
