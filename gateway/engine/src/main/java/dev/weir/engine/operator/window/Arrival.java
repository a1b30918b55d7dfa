package dev.weir.engine.operator.window;

import dev.weir.engine.state.Key;
import dev.weir.engine.state.KeyCodec;
import dev.weir.engine.time.WallClock;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;

/** The row being handled, with its key and its first window. One object is reused for every row. */
final class Arrival {
    private static final int WINDOW_PRECISION = 3;

    final Key key = new Key();
    RowData row = new GenericRowData(0);

    /** Its event or processing time, as watermarks count time. */
    long time;

    /** The first window that holds it, on the wall clock. For a session, as instants, the one that it would make alone. */
    long start;

    long end;

    private final KeyCodec keys;
    private final WindowShape shape;
    private final Grid grid;
    private final WallClock clock;

    Arrival(WindowSpec spec, WallClock clock) {
        this.keys = new KeyCodec(spec.input(), spec.groupingColumns());
        this.shape = spec.shape();
        this.grid = Grid.of(shape);
        this.clock = clock;
        end = grid.endAfter(0);
        start = grid.startOf(end);
    }

    void set(RowData next, long nextTime) {
        row = next;
        time = nextTime;
        keys.encode(next, key);
        if (shape instanceof WindowShape.Session session) {
            start = clock.wallTime(time);
            end = start + session.gap();
        } else if (shape instanceof WindowShape.Attached attached) {
            start = next.getTimestamp(attached.startColumn(), WINDOW_PRECISION).getMillisecond();
            end = next.getTimestamp(attached.endColumn(), WINDOW_PRECISION).getMillisecond();
        } else if (shape instanceof WindowShape.Global) {
            start = Long.MIN_VALUE;
            end = Long.MAX_VALUE;
        } else {
            long wall = clock.wallTime(time);
            if (wall >= end || wall < end - grid.step()) {
                end = grid.endAfter(wall);
                start = grid.startOf(end);
            }
        }
    }

    /** The last watermark at which adding this row touches nothing that has closed. */
    long onTimeThrough() {
        return clock.reaches(shape instanceof WindowShape.Session ? start + 1 : end) - 1;
    }
}
