package dev.weir.engine.operator.window.shape;

import org.apache.flink.table.data.RowData;

/**
 * Windows with bounds that are known beforehand. Time is cut into <em>slices</em>, each named by its end, and every
 * window is a run of whole slices. Slices need not be equally long, so move between them only by {@link #next} and
 * {@link #previous}. Unless a grid says otherwise, each slice is one window.
 *
 * <p>A HOP of 15 minutes that slides by 5 has slices that end at 10:05, 10:10, 10:15 and so on. A row at 10:07 is in
 * the slice {@code endAfter(10:07)} = 10:10. The first window to hold that slice ends with it, and starts at {@code
 * startOf(10:10)} = 9:55. The others end at {@code next(10:10)} = 10:15 and at {@code lastEndOf(10:10)} = 10:20.
 */
public interface WindowGrid extends WindowShape {
    /** The grid that has this size and {@link #spacing}, as the catalog keeps them. */
    static WindowGrid parse(long size, String spacing) {
        String[] words = spacing.split(" ", -1);
        long offset = Long.parseLong(words[3]);
        return words.length > 4
                ? new Cumulate(size, Long.parseLong(words[5]), offset)
                : new Hop(size, Long.parseLong(words[1]), offset);
    }

    /** The end of the slice that holds a time, which is also the end of the first window that does. */
    long endAfter(long time);

    /** The end of the slice after the one with this end. */
    long next(long end);

    /** The end of the slice before the one with this end. */
    long previous(long end);

    default long startOf(long windowEnd) {
        return previous(windowEnd);
    }

    /** The end of the last window that holds a slice. */
    default long lastEndOf(long sliceEnd) {
        return sliceEnd;
    }

    /** The most slices that a window has, which is also the most windows that a row is in. */
    default long slicesPerWindow() {
        return 1;
    }

    @Override
    String spacing();

    /** The size as an {@code interval}. This and the following are PostgreSQL's SQL, over expressions for times. */
    String sqlSize();

    /** Whether a window starts at the time. */
    String sqlStartsAt(String time);

    /** Whether one ends at it. */
    default String sqlEndsAt(String time) {
        return sqlStartsAt(sqlStartOf(time));
    }

    default String sqlStartOf(String windowEnd) {
        return "(" + windowEnd + " - " + sqlSize() + ")";
    }

    @Override
    default WindowGrid grid() {
        return this;
    }

    @Override
    default long firstEnd(RowData row, long time) {
        return endAfter(time);
    }

    @Override
    default long firstStart(RowData row, long firstEnd) {
        return startOf(firstEnd);
    }
}
