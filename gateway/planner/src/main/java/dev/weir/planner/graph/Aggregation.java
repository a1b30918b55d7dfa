package dev.weir.planner.graph;

import dev.weir.engine.operator.window.shape.AttachedShape;
import dev.weir.engine.operator.window.shape.GlobalShape;
import dev.weir.engine.operator.window.shape.WindowShape;
import dev.weir.planner.flink.NodeFields;
import java.util.Optional;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.flink.table.planner.plan.logical.LogicalWindow;
import org.apache.flink.table.planner.plan.logical.TimeAttributeWindowingStrategy;
import org.apache.flink.table.planner.plan.logical.WindowAttachedWindowingStrategy;
import org.apache.flink.table.planner.plan.logical.WindowingStrategy;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecGroupAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecGroupWindowAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowAggregate;
import org.apache.flink.table.runtime.groupwindow.NamedWindowProperty;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * What Flink's three kinds of aggregate node have in common. Each puts out its groups, its calls, then its properties.
 *
 * @param declared the windows that the query asked for
 * @param shape how the operator finds a row's windows
 * @param timeColumn the event time, or the end of an attached window; -1 if rows have neither
 */
public record Aggregation(
        int[] grouping,
        AggregateCall[] calls,
        WindowShape declared,
        WindowShape shape,
        int timeColumn,
        LogicalType timeType,
        NamedWindowProperty[] properties) {

    public static Optional<Aggregation> of(ExecNode<?> node) {
        if (node instanceof StreamExecWindowAggregate) {
            WindowingStrategy windowing = NodeFields.WINDOWING.of(node);
            WindowShape declared = WindowShapes.of(windowing.getWindow());
            LogicalType timeType = windowing.getTimeAttributeType();
            if (windowing instanceof WindowAttachedWindowingStrategy attached) {
                var shape = new AttachedShape(declared.size(), attached.getWindowStart(), attached.getWindowEnd());
                return windowed(node, declared, shape, attached.getWindowEnd(), timeType);
            }
            int timeColumn = ((TimeAttributeWindowingStrategy) windowing).getTimeAttributeIndex();
            return windowed(node, declared, declared, timeColumn, timeType);
        }
        if (node instanceof StreamExecGroupWindowAggregate) {
            LogicalWindow window = NodeFields.WINDOW.of(node);
            WindowShape shape = WindowShapes.of(window);
            LogicalType timeType = window.timeAttribute().getOutputDataType().getLogicalType();
            return windowed(node, shape, shape, window.timeAttribute().getFieldIndex(), timeType);
        }
        if (node instanceof StreamExecGroupAggregate) {
            var all = new GlobalShape();
            return Optional.of(new Aggregation(
                    NodeFields.GROUPING.of(node),
                    NodeFields.AGG_CALLS.of(node),
                    all,
                    all,
                    -1,
                    new TimestampType(3),
                    new NamedWindowProperty[0]));
        }
        return Optional.empty();
    }

    public boolean isWindowed() {
        return declared.closesInTime();
    }

    public boolean usesEventTime() {
        return LogicalTypeChecks.isRowtimeAttribute(timeType);
    }

    public boolean usesClock() {
        return shape.attached() ? LogicalTypeChecks.isProctimeAttribute(timeType) : isWindowed() && !usesEventTime();
    }

    private static Optional<Aggregation> windowed(
            ExecNode<?> node, WindowShape declared, WindowShape shape, int timeColumn, LogicalType timeType) {
        return Optional.of(new Aggregation(
                NodeFields.GROUPING.of(node),
                NodeFields.AGG_CALLS.of(node),
                declared,
                shape,
                shape.attached() || LogicalTypeChecks.isRowtimeAttribute(timeType) ? timeColumn : -1,
                timeType,
                NodeFields.NAMED_WINDOW_PROPERTIES.of(node)));
    }
}
