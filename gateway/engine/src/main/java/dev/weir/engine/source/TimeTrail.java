package dev.weir.engine.source;

import dev.weir.engine.time.Watermarks;
import java.util.ArrayList;
import java.util.List;

/**
 * A rough, bounded record of which event times a partition held where. Once the source has forgotten some rows, this
 * is all that can tell which windows they were in.
 */
final class TimeTrail {
    private static final int MOST_STRETCHES = 32;

    /**
     * Batches read one after another.
     *
     * @param ordinal the lowest among their rows
     * @param since the least of the batches' highest event times
     * @param time the greatest of them
     */
    record Stretch(long ordinal, long since, long time) {
        Stretch join(Stretch other) {
            return new Stretch(
                    Math.min(ordinal, other.ordinal), Math.min(since, other.since), Math.max(time, other.time));
        }
    }

    private final List<Stretch> stretches;

    TimeTrail(List<Stretch> stretches) {
        this.stretches = new ArrayList<>(stretches);
    }

    void add(long firstOrdinal, long highestTime) {
        if (highestTime == Watermarks.NONE) {
            return;
        }
        stretches.add(new Stretch(firstOrdinal, highestTime, highestTime));
        if (stretches.size() > MOST_STRETCHES) {
            int cheapest = 0;
            for (int i = 1; i + 1 < stretches.size(); i++) {
                if (spanIfJoined(i) < spanIfJoined(cheapest)) {
                    cheapest = i;
                }
            }
            stretches.set(cheapest, stretches.get(cheapest).join(stretches.remove(cheapest + 1)));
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
        Stretch joined = stretches.get(index).join(stretches.get(index + 1));
        return joined.time() - joined.since();
    }
}
