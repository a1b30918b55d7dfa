package dev.weir.planner.key;

import dev.weir.engine.operator.window.shape.WindowShape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * The columns that tell which window a row belongs to. A spelling of several columns means the first of them that is
 * not NULL, as after a full join.
 */
public record WindowColumns(WindowShape shape, KeyPart start, KeyPart end, KeyPart time) {
    static WindowColumns of(WindowShape shape, List<Integer> start, List<Integer> end, List<Integer> time) {
        return new WindowColumns(
                shape,
                KeyPart.of("window_start", start),
                KeyPart.of("window_end", end),
                KeyPart.of("window_time", time));
    }

    WindowColumns map(UnaryOperator<KeyPart> change) {
        return new WindowColumns(shape, change.apply(start), change.apply(end), change.apply(time));
    }

    WindowColumns with(WindowColumns other, BinaryOperator<KeyPart> combine) {
        return new WindowColumns(
                shape,
                combine.apply(start, other.start),
                combine.apply(end, other.end),
                combine.apply(time, other.time));
    }

    /** Whether rows that agree in the given columns agree in a bound of their window. */
    public boolean isAmong(int[] columns) {
        return start.isAmong(columns) || end.isAmong(columns) || time.isAmong(columns);
    }

    /**
     * The key of results that are unique by the given parts within a window.
     *
     * @param timeIsExact whether {@code window_time} differs for each end, as it may not where the clock skips an hour
     */
    List<KeyPart> key(List<KeyPart> parts, boolean timeIsExact) {
        List<KeyPart> key = new ArrayList<>(parts);
        KeyPart anyEnd = timeIsExact || (shape.grid() != null && !shape.overlaps()) ? end.or(time) : end;
        key.add(0, shape.merges() ? start : start.or(anyEnd));
        if (shape.cumulative()) {
            key.add(anyEnd);
        }
        return key;
    }
}
