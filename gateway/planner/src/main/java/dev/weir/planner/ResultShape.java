package dev.weir.planner;

import java.util.List;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a plan produces.
 *
 * @param columns with the names as the query spells them
 * @param key the columns that make a row unique, {@code window_start} first; null where rows are only appended. An
 *     empty key means a single row.
 * @param changes whether rows may be updates or deletes, by key, as well as inserts. Only a live job's can.
 * @param windows null unless each row belongs to one window
 * @param order for a query: how PostgreSQL is to present the rows
 */
public record ResultShape(
        RowType columns,
        @Nullable List<Integer> key,
        boolean changes,
        @Nullable Windows windows,
        Order order) {

    /**
     * @param startColumn -1 if not selected
     * @param endColumn -1 if not selected
     * @param size a window's greatest length in milliseconds; for sessions, the gap
     */
    public record Windows(int startColumn, int endColumn, long size, boolean sessions) {}

    /**
     * @param visibleColumns the columns after these exist only to be sorted by
     * @param limit -1 for none
     */
    public record Order(int visibleColumns, List<SortKey> keys, long offset, long limit) {}

    public record SortKey(int column, boolean descending, boolean nullsFirst) {}
}
