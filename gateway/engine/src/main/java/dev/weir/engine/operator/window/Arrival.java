package dev.weir.engine.operator.window;

import dev.weir.engine.operator.window.shape.WindowGrid;
import dev.weir.engine.operator.window.shape.WindowShape;
import dev.weir.engine.state.Key;
import dev.weir.engine.state.KeyCodec;
import dev.weir.engine.time.WallClock;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** The row being handled, with its key and its first window. One object is reused for every row. */
final class Arrival {

    final Key key = new Key();
    RowData row = new GenericRowData(0);

    /** Its event or processing time, as watermarks count time. */
    long time;

    /** The first window that holds it, on the wall clock. For a session, as instants, the one that it would make alone. */
    long start;

    long end;

    /** Rows from here to the end have the same windows. Off a grid, none is known to. */
    private long sliceStart = Long.MAX_VALUE;

    private final KeyCodec keys;
    private final WindowShape shape;
    private final @Nullable WindowGrid grid;
    private final WallClock clock;

    Arrival(WindowSpec spec, WallClock clock) {
        this.keys = spec.grouping().newCodec();
        this.shape = spec.shape();
        this.grid = shape.grid();
        this.clock = clock;
    }

    void set(RowData next, long nextTime) {
        row = next;
        time = nextTime;
        keys.encode(next, key);
        long wall = clock.wallTime(time);
        if (wall < sliceStart || wall >= end) {
            end = shape.firstEnd(next, wall);
            start = shape.firstStart(next, end);
            sliceStart = grid == null ? Long.MAX_VALUE : grid.previous(end);
        }
    }

    /** The last watermark at which adding this row touches nothing that has closed. */
    long onTimeThrough() {
        return clock.reaches(shape.merges() ? start + 1 : end) - 1;
    }
}
