package dev.weir.planner.rule;

import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Nodes;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.runtime.groupwindow.NamedWindowProperty;
import org.apache.flink.table.runtime.groupwindow.WindowProperty;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** The instant at which a session starts, which Flink has no window property for. */
public final class SessionStart implements WindowProperty {
    private static final long serialVersionUID = 1L;

    /** Has a session aggregate put it out, as its last column. */
    public static void addTo(ExecNode<?> aggregate, RowType.RowField column) {
        NamedWindowProperty[] given = NodeFields.NAMED_WINDOW_PROPERTIES.of(aggregate);
        var added = new NamedWindowProperty(column.getName(), new SessionStart());
        NodeFields.NAMED_WINDOW_PROPERTIES.set(aggregate, ArrayUtils.add(given, added));
        Nodes.setRowType(aggregate, Nodes.append(Nodes.rowType(aggregate), List.of(column)));
    }

    @Override
    public LogicalType getResultType() {
        return new LocalZonedTimestampType(false, 3);
    }
}
