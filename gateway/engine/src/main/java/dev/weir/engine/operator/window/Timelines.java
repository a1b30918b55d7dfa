package dev.weir.engine.operator.window;

import dev.weir.engine.state.HeapMeter;
import dev.weir.engine.state.Key;
import dev.weir.engine.state.KeyTable;
import java.util.ArrayList;
import java.util.List;

/** The {@link Timeline} of each key. Keys that are done with are dropped in bulk, each time the table has doubled. */
final class Timelines {
    private static final int SMALLEST_SWEEP = 32;

    private final HeapMeter meter;
    private final long gap;
    private KeyTable keys = new KeyTable(1);
    private List<Timeline> timelines = new ArrayList<>();
    private int sweepAt = SMALLEST_SWEEP;

    Timelines(long gap, HeapMeter owner) {
        this.gap = gap;
        this.meter = owner.part();
    }

    Timeline of(Key key, long finalized) {
        int number = keys.find(key);
        if (number != KeyTable.ABSENT) {
            return timelines.get(number);
        }
        if (timelines.size() >= sweepAt) {
            sweep(finalized);
        }
        Timeline timeline = new Timeline(keys.add(key));
        timelines.add(timeline);
        weigh();
        return timeline;
    }

    void keyOf(Timeline timeline, Key key) {
        keys.get(timeline.key, key);
    }

    List<Timeline> all() {
        return timelines;
    }

    /** A final session's end matters until every row that would join it is too late in its own right. */
    void sweep(long finalized) {
        KeyTable keptKeys = new KeyTable(1);
        List<Timeline> kept = new ArrayList<>();
        Key key = new Key();
        for (Timeline timeline : timelines) {
            if (!timeline.isEmpty() || timeline.finalEnd + gap >= finalized) {
                keyOf(timeline, key);
                timeline.key = keptKeys.add(key);
                kept.add(timeline);
            }
        }
        keys = keptKeys;
        timelines = kept;
        sweepAt = Math.max(SMALLEST_SWEEP, 2 * kept.size());
        weigh();
    }

    private void weigh() {
        meter.add(keys.bytes() + (long) Timeline.BYTES * timelines.size() - meter.bytes());
    }
}
