package dev.weir.engine.source;

import dev.weir.engine.time.Watermarks;
import java.util.ArrayList;
import java.util.List;

/**
 * A rough, bounded record of which event times a partition held where. Once the source has forgotten some rows, this
 * is all that can tell which windows they were in.
 */
final class TimeTrail {
    private static final int MOST_STRETCHES = 48;

    /** Rows read one after another: the lowest of their ordinals, and the highest of their event times. */
    record Stretch(long ordinal, long time) {}

    private final List<Stretch> stretches;

    TimeTrail(List<Stretch> stretches) {
        this.stretches = new ArrayList<>(stretches);
    }

    void add(long firstOrdinal, long highestTime) {
        if (highestTime == Watermarks.NONE) {
            return;
        }
        stretches.add(new Stretch(firstOrdinal, highestTime));
        if (stretches.size() > MOST_STRETCHES) {
            int cheapest = 0;
            for (int i = 1; i + 1 < stretches.size(); i++) {
                if (spanIfJoined(i) < spanIfJoined(cheapest)) {
                    cheapest = i;
                }
            }
            Stretch first = stretches.get(cheapest);
            Stretch second = stretches.remove(cheapest + 1);
            stretches.set(
                    cheapest,
                    new Stretch(Math.min(first.ordinal(), second.ordinal()), Math.max(first.time(), second.time())));
        }
    }

    /** No row with an ordinal up to this one had a later event time. NONE if no such row was read. */
    long highestTimeThrough(long ordinal) {
        return stretches.stream()
                .filter(stretch -> stretch.ordinal() <= ordinal)
                .mapToLong(Stretch::time)
                .max()
                .orElse(Watermarks.NONE);
    }

    List<Stretch> stretches() {
        return List.copyOf(stretches);
    }

    private long spanIfJoined(int index) {
        return stretches.get(index + 1).time()
                - stretches.get(Math.max(0, index - 1)).time();
    }
}
