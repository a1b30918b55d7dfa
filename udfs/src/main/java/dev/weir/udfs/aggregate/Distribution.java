package dev.weir.udfs.aggregate;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.encoding.ByteArrayInput;
import com.datadoghq.sketch.ddsketch.encoding.GrowingByteArrayOutput;
import com.datadoghq.sketch.ddsketch.mapping.CubicallyInterpolatedMapping;
import com.datadoghq.sketch.ddsketch.mapping.IndexMapping;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import java.io.IOException;
import java.util.Arrays;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** The numbers themselves while they are few, then a DDSketch: counts in fixed buckets, which no order can change. */
public final class Distribution extends Summary<Distribution> {
    static final int EXACT_LIMIT = 1000;
    static final double RELATIVE_ERROR = 0.005;

    private static final long serialVersionUID = 1L;
    private static final IndexMapping BUCKETS = new CubicallyInterpolatedMapping(RELATIVE_ERROR);
    private static final double LARGEST = BUCKETS.maxIndexableValue();

    private double fraction;
    private long count;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private double[] exact = {};
    private transient @Nullable DDSketch sketch;

    void add(double value, double wantedFraction) {
        fraction = wantedFraction;
        min = Math.min(min, value);
        max = Math.max(max, value);
        if (count < EXACT_LIMIT) {
            if (count == exact.length) {
                exact = Arrays.copyOf(exact, Math.max(4, 2 * exact.length));
            }
            exact[(int) count] = value;
        } else {
            addTo(sketched(), value);
        }
        count++;
    }

    /** Interpolates between the two nearest ranks, as PostgreSQL's percentile_cont does. */
    @Nullable
    Double percentile() {
        if (count == 0) {
            return null;
        }
        if (sketch == null) {
            Arrays.sort(exact, 0, (int) count);
        }
        double rank = fraction * (count - 1);
        double below = valueAt((long) Math.floor(rank));
        double above = valueAt((long) Math.ceil(rank));
        double weight = rank - Math.floor(rank);
        return Double.isFinite(above - below)
                ? below + weight * (above - below)
                : (1 - weight) * below + weight * above;
    }

    private double valueAt(long rank) {
        if (sketch == null) {
            return exact[(int) rank];
        }
        if (rank == 0 || rank == count - 1) {
            return rank == 0 ? min : max;
        }
        // Aiming between two ranks keeps rounding from picking the one before.
        return Math.max(min, Math.min(max, sketch.getValueAtQuantile((rank + 0.5) / (count - 1))));
    }

    private DDSketch sketched() {
        if (sketch == null) {
            // The paginated store is smaller, but fails to merge some sketches.
            sketch = new DDSketch(BUCKETS, UnboundedSizeDenseStore::new);
            for (int i = 0; i < count; i++) {
                addTo(sketch, exact[i]);
            }
            exact = new double[0];
        }
        return sketch;
    }

    private static void addTo(DDSketch sketch, double value) {
        sketch.accept(Math.max(-LARGEST, Math.min(LARGEST, value)));
    }

    @Override
    void clear() {
        count = 0;
        min = Double.POSITIVE_INFINITY;
        max = Double.NEGATIVE_INFINITY;
        sketch = null;
    }

    @Override
    void merge(Distribution other) {
        if (other.sketch == null) {
            for (int i = 0; i < other.count; i++) {
                add(other.exact[i], other.fraction);
            }
            return;
        }
        sketched().mergeWith(other.sketch);
        fraction = other.fraction;
        count += other.count;
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
    }

    @Override
    void writeContent(DataOutputView out) throws IOException {
        out.writeDouble(fraction);
        out.writeLong(count);
        if (sketch == null) {
            for (int i = 0; i < count; i++) {
                out.writeDouble(exact[i]);
            }
            return;
        }
        out.writeDouble(min);
        out.writeDouble(max);
        GrowingByteArrayOutput bytes = GrowingByteArrayOutput.withDefaultInitialCapacity();
        sketch.encode(bytes, true);
        BYTES.serialize(bytes.trimmedCopy(), out);
    }

    @Override
    void readContent(DataInputView in) throws IOException {
        fraction = in.readDouble();
        long stored = in.readLong();
        if (stored <= EXACT_LIMIT) {
            for (int i = 0; i < stored; i++) {
                add(in.readDouble(), fraction);
            }
            return;
        }
        min = in.readDouble();
        max = in.readDouble();
        sketched().decodeAndMergeWith(ByteArrayInput.wrap(BYTES.deserialize(in)));
        count = stored;
    }
}
