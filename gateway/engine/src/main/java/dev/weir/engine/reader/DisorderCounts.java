package dev.weir.engine.reader;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Counts rows by how far each is behind the highest event time before it, to three binary digits. */
final class DisorderCounts {
    private static final int KEPT_BITS = 3;
    private static final int STEPS_PER_DOUBLING = 1 << (KEPT_BITS - 1);

    private final long[] counts = new long[Long.SIZE * STEPS_PER_DOUBLING];

    void count(long millisBehind) {
        int shift = Math.max(0, Long.SIZE - KEPT_BITS - Long.numberOfLeadingZeros(millisBehind));
        counts[shift * STEPS_PER_DOUBLING + (int) (millisBehind >>> shift)]++;
    }

    /** The counts since the last call, by the least lateness in each group. */
    Map<Long, Long> take() {
        Map<Long, Long> taken = new HashMap<>();
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] > 0) {
                int shift = Math.max(0, i / STEPS_PER_DOUBLING - 1);
                taken.put((long) (i - shift * STEPS_PER_DOUBLING) << shift, counts[i]);
            }
        }
        Arrays.fill(counts, 0);
        return taken;
    }
}
