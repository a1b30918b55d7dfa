package dev.weir.engine.operator.window.shape;

import dev.weir.engine.time.Firing;
import java.io.Serializable;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Which windows a row belongs to. Times are milliseconds on the wall clock. Windows whose bounds don't depend on the
 * rows are a {@link WindowGrid}. The planner's {@code WindowShapes} makes a shape from a query.
 */
public interface WindowShape extends Serializable {
    /** A window's greatest length in milliseconds; for sessions, which have none, the gap. */
    long size();

    /** The end of the first window that holds a row; for sessions, of the one that it would make alone. */
    long firstEnd(RowData row, long time);

    /** The start of that window. */
    long firstStart(RowData row, long firstEnd);

    /** Null unless the windows lie on one. */
    default @Nullable WindowGrid grid() {
        return null;
    }

    /** Whether a row may be in several windows, which can then share slices. */
    default boolean overlaps() {
        return false;
    }

    /** Whether several windows have one start, so that only their ends tell them apart. */
    default boolean cumulative() {
        return false;
    }

    /** Whether windows that touch become one, as sessions do. These lie in elapsed time, not on the wall clock. */
    default boolean merges() {
        return false;
    }

    /** Whether an earlier operator has put each row in its window, and time is known only by that. */
    default boolean attached() {
        return false;
    }

    /** Whether watermarks or the clock close a window, rather than the end of input alone. */
    default boolean closesInTime() {
        return true;
    }

    /** Refuses a way of firing that these windows can't have. */
    default void check(Firing firing) {}

    /** With the size, this tells these windows from any others. It is stored. */
    default String spacing() {
        return "every " + size() + " from 0";
    }
}
