package dev.weir.planner.delivery;

import dev.weir.engine.delivery.Target;
import java.util.List;

/**
 * A target, and what it asks of the rows that go to it.
 *
 * @param places for each of the target's columns, its place among those that an {@code INSERT} fills
 */
public record Destination(Target target, Takes takes, List<Integer> places) {
    /** What a target can do with a result that changes. */
    public enum Takes {
        /** Nothing, so windows wait until they are final. */
        FINAL_ROWS,
        /** It appends each correction of a window as one more row. */
        EVERY_FIRING,
        /** It replaces and deletes rows by its primary key. */
        UPSERTS,
        /** It records each change, with the row as it was before. A window's correction lacks that. */
        CHANGELOG
    }
}
