package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.AggregateSpec;
import dev.weir.engine.time.Firing;
import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;

/**
 * Everything that one window operator does. Its output is the grouping columns, the aggregates and the properties,
 * then the pane's index and timing unless panes are {@code LATEST}.
 *
 * @param timeColumn {@link #NO_COLUMN} if rows are placed by the clock, or need no time to be placed
 * @param zone whose wall clock names the windows; UTC for a zoneless time
 * @param byClock whether the clock closes windows, rather than watermarks
 * @param traceColumn where rows carry their {@code RowTrace}, or {@link #NO_COLUMN}
 * @param setsFaultsAside whether an aggregate's fault becomes a rejected row, rather than failing the job
 */
public record WindowSpec(
        RowType input,
        List<Integer> grouping,
        List<AggregateSpec> aggregates,
        WindowShape shape,
        int timeColumn,
        ZoneId zone,
        boolean byClock,
        List<Property> properties,
        int traceColumn,
        Firing firing,
        boolean countsCorrections,
        boolean setsFaultsAside)
        implements Serializable {
    public static final int NO_COLUMN = -1;

    public enum Property {
        START,
        /** For sessions. */
        START_INSTANT,
        END,
        EVENT_TIME,
        /** Always NULL here: Flink reads the clock where the column is used. */
        PROCESSING_TIME
    }

    public WindowSpec {
        WindowLimits.check(shape, firing);
    }

    /** Whose wall clock the windows lie on. A gap is elapsed time, so sessions lie on one that never jumps. */
    ZoneId layoutZone() {
        return shape instanceof WindowShape.Session ? ZoneOffset.UTC : zone;
    }

    int[] groupingColumns() {
        return grouping.stream().mapToInt(Integer::intValue).toArray();
    }

    /** Whether a window can change after it has been written on time. */
    boolean corrects() {
        return firing.lateness() > firing.holdBack();
    }

    boolean hasPanes() {
        return firing.panes() != Firing.Panes.LATEST;
    }

    /** Early firings and panes are counted for each window, so there windows can't share slices. */
    boolean sharesSlices() {
        return (shape instanceof WindowShape.Hop || shape instanceof WindowShape.Cumulate)
                && !firing.firesEarly()
                && !hasPanes();
    }
}
