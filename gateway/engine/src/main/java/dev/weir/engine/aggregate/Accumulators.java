package dev.weir.engine.aggregate;

import dev.weir.engine.state.HeapMeter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The running values of a query's aggregates for many numbered groups, in two flat arrays. A group is a fixed run of
 * longs, and of references for the aggregates that need one. All zeros and nulls is a group with no rows.
 */
public final class Accumulators {
    static final int ROWS = 0;

    private static final int OVERHEAD = 80;
    private static final Object[] NO_OBJECTS = {};

    private final int wordsPerGroup;
    private final int objectBytes;
    private final int objectsPerGroup;
    private final HeapMeter meter;
    private long[] words = {};
    private @Nullable Object[] objects = NO_OBJECTS;
    private int capacity;

    Accumulators(AccumulatorLayout layout, HeapMeter meter) {
        // A group that has objects keeps their estimated size in one more word.
        this.objectBytes = layout.words;
        this.wordsPerGroup = layout.words + (layout.objects > 0 ? 1 : 0);
        this.objectsPerGroup = layout.objects;
        this.meter = meter;
        meter.add(OVERHEAD);
    }

    /** Makes room for the groups numbered below {@code groups}. */
    public void reserve(int groups) {
        if (groups > capacity) {
            int grown = Math.max(groups, 2 * capacity);
            words = Arrays.copyOf(words, Math.multiplyExact(grown, wordsPerGroup));
            if (objectsPerGroup > 0) {
                objects = Arrays.copyOf(objects, grown * objectsPerGroup);
            }
            meter.add((grown - capacity) * (8L * wordsPerGroup + 4L * objectsPerGroup));
            capacity = grown;
        }
    }

    public long rows(int group) {
        return word(group, ROWS);
    }

    public void clear(int group) {
        if (objectsPerGroup > 0) {
            meter.add(-word(group, objectBytes));
            Arrays.fill(objects, group * objectsPerGroup, (group + 1) * objectsPerGroup, null);
        }
        Arrays.fill(words, group * wordsPerGroup, (group + 1) * wordsPerGroup, 0);
    }

    long word(int group, int index) {
        return words[group * wordsPerGroup + index];
    }

    void setWord(int group, int index, long value) {
        words[group * wordsPerGroup + index] = value;
    }

    void addToWord(int group, int index, long change) {
        words[group * wordsPerGroup + index] += change;
    }

    double doubleWord(int group, int index) {
        return Double.longBitsToDouble(word(group, index));
    }

    void addToDoubleWord(int group, int index, double change) {
        setWord(group, index, Double.doubleToRawLongBits(doubleWord(group, index) + change));
    }

    @Nullable
    Object object(int group, int index) {
        return objects[group * objectsPerGroup + index];
    }

    void setObject(int group, int index, @Nullable Object value) {
        objects[group * objectsPerGroup + index] = value;
    }

    /** Notes that the group's objects grew or shrank. */
    void charge(int group, long bytes) {
        if (bytes != 0) {
            addToWord(group, objectBytes, bytes);
            meter.add(bytes);
        }
    }
}
