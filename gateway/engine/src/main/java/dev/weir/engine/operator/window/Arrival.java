package dev.weir.engine.operator.window;

import dev.weir.engine.operator.window.shape.WindowGrid;
import dev.weir.engine.operator.window.shape.WindowShape;
import dev.weir.engine.state.KeyedRow;
import dev.weir.engine.time.WallClock;
import dev.weir.engine.time.Watermarks;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** A row with its first window. */
final class Arrival extends KeyedRow {
    /** The first window that holds it, on the wall clock. For a session, as instants, the one that it would make alone. */
    long start;

    long end;

    /** Rows from here to the end have the same windows. Off a grid, none is known to. */
    private long sliceStart = Long.MAX_VALUE;

    private final boolean firesEarly;
    private final WindowShape shape;
    private final @Nullable WindowGrid grid;
    private final WallClock clock;

    Arrival(WindowSpec spec, WallClock clock) {
        super(spec.grouping());
        this.firesEarly = spec.firing().firesEarly();
        this.shape = spec.shape();
        this.grid = shape.grid();
        this.clock = clock;
    }

    @Override
    public void set(RowData next, long nextTime) {
        super.set(next, nextTime);
        long wall = clock.wallTime(time);
        if (wall < sliceStart || wall >= end) {
            end = shape.firstEnd(next, wall);
            start = shape.firstStart(next, end);
            sliceStart = grid == null ? Long.MAX_VALUE : grid.previous(end);
        }
    }

    /** Until something that it touches closes, unless its windows fire before that. */
    @Override
    protected long canWaitThrough() {
        return firesEarly ? Watermarks.NONE : clock.reaches(shape.merges() ? start + 1 : end) - 1;
    }
}
