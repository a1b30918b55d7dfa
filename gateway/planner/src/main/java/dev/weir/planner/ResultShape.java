package dev.weir.planner;

import dev.weir.engine.operator.window.shape.WindowShape;
import dev.weir.planner.analyze.Reach;
import dev.weir.planner.key.AddedColumn;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a plan produces.
 *
 * @param columns with the names as the query spells them
 * @param key the columns that make a row unique, {@code window_start} first; null where rows are only appended. An
 *     empty key means a single row.
 * @param keyRepeats whether two rows can share the key after all, as sessions can in an hour that repeats
 * @param changes whether rows may be updates or deletes, by key, as well as inserts. Only a live job's can.
 * @param windows null unless each row belongs to one window
 * @param order for a query: how PostgreSQL is to present the rows
 */
public record ResultShape(
        RowType columns,
        @Nullable List<Integer> key,
        boolean keyRepeats,
        boolean changes,
        @Nullable Windows windows,
        Order order) {
    /** The column that tells such sessions apart where they are corrected. */
    public static final String SESSION_START = AddedColumn.SESSION_START.field().getName();

    /**
     * The bounds and the {@code window_time} are each the first that is not NULL of some columns; of none if it is not
     * selected.
     *
     * @param reach how far before its start a window depends on the sources' rows
     * @param trails by how many milliseconds its windows are final later than the job's time says
     */
    public record Windows(
            List<Integer> start, List<Integer> end, List<Integer> time, WindowShape shape, Reach reach, long trails) {
        /** -1 unless one column holds it. */
        public int startColumn() {
            return start.size() == 1 ? start.get(0) : -1;
        }

        /** -1 unless one column holds it. */
        public int endColumn() {
            return end.size() == 1 ? end.get(0) : -1;
        }

        /** A window's greatest length in milliseconds; for sessions, the gap. */
        public long size() {
            return shape.size();
        }

        public boolean sessions() {
            return shape.merges();
        }
    }

    /**
     * @param visibleColumns the columns after these exist only to be sorted by
     * @param limit -1 for none
     */
    public record Order(int visibleColumns, List<SortKey> keys, long offset, long limit) {}

    public record SortKey(int column, boolean descending, boolean nullsFirst) {}
}
