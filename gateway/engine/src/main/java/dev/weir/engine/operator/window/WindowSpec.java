package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.AggregateSpec;
import dev.weir.engine.operator.window.shape.WindowShape;
import dev.weir.engine.state.KeyColumns;
import dev.weir.engine.time.Firing;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;

/**
 * Everything that one window operator does. Its output is the grouping columns, the aggregates and the properties,
 * then the pane's index and timing if it has panes.
 */
public record WindowSpec(
        KeyColumns grouping,
        WindowShape shape,
        Time time,
        Firing firing,
        List<AggregateSpec> aggregates,
        List<Property> properties,
        Accounting accounting)
        implements Serializable {
    public static final int NO_COLUMN = -1;

    /**
     * @param column the event time, or the end of an attached window; {@link #NO_COLUMN} if rows have neither
     * @param zone whose wall clock names the windows; UTC for a zoneless time
     * @param byClock whether the clock closes windows, rather than watermarks
     */
    public record Time(int column, ZoneId zone, boolean byClock) implements Serializable {}

    /**
     * What goes in the ledger.
     *
     * @param traced whether the input's last column is a {@code RowTrace}
     * @param setsFaultsAside whether an aggregate's fault becomes a rejected row, rather than failing the job
     */
    public record Accounting(boolean traced, boolean countsCorrections, boolean setsFaultsAside)
            implements Serializable {}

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
        shape.check(firing);
    }

    RowType input() {
        return grouping.row();
    }

    boolean sharesSlices() {
        return shape.overlaps() && !firing.countsByWindow();
    }
}
