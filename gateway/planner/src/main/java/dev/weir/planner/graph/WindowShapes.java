package dev.weir.planner.graph;

import dev.weir.engine.operator.window.shape.Cumulate;
import dev.weir.engine.operator.window.shape.Hop;
import dev.weir.engine.operator.window.shape.SessionShape;
import dev.weir.engine.operator.window.shape.Tumble;
import dev.weir.engine.operator.window.shape.WindowShape;
import dev.weir.planner.flink.NodeFields;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.planner.plan.logical.CumulativeWindowSpec;
import org.apache.flink.table.planner.plan.logical.HoppingWindowSpec;
import org.apache.flink.table.planner.plan.logical.LogicalWindow;
import org.apache.flink.table.planner.plan.logical.SessionGroupWindow;
import org.apache.flink.table.planner.plan.logical.SessionWindowSpec;
import org.apache.flink.table.planner.plan.logical.SlidingGroupWindow;
import org.apache.flink.table.planner.plan.logical.TumblingGroupWindow;
import org.apache.flink.table.planner.plan.logical.TumblingWindowSpec;
import org.apache.flink.table.planner.plan.logical.WindowAttachedWindowingStrategy;
import org.apache.flink.table.planner.plan.logical.WindowSpec;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;
import org.jspecify.annotations.Nullable;

/** Turns the windows that a query declares into the engine's shapes, which check them. */
public final class WindowShapes {
    private WindowShapes() {}

    public static WindowShape of(WindowSpec spec) {
        if (spec instanceof TumblingWindowSpec tumble) {
            return new Tumble(millis(tumble.getSize()), millis(tumble.getOffset()));
        }
        if (spec instanceof HoppingWindowSpec hop) {
            return new Hop(millis(hop.getSize()), millis(hop.getSlide()), millis(hop.getOffset()));
        }
        if (spec instanceof CumulativeWindowSpec cumulate) {
            return new Cumulate(
                    millis(cumulate.getMaxSize()), millis(cumulate.getStep()), millis(cumulate.getOffset()));
        }
        return new SessionShape(millis(((SessionWindowSpec) spec).getGap()));
    }

    /** The windows that each input's rows are in already, for a join, a Top-N or a deduplication by window. */
    public static List<WindowAttachedWindowingStrategy> attached(ExecNode<?> node) {
        return (node instanceof StreamExecWindowJoin
                        ? Stream.of(NodeFields.LEFT_WINDOWING, NodeFields.RIGHT_WINDOWING)
                        : Stream.of(NodeFields.WINDOWING))
                .map(field -> field.of(node))
                .filter(WindowAttachedWindowingStrategy.class::isInstance)
                .map(WindowAttachedWindowingStrategy.class::cast)
                .toList();
    }

    /** The older spelling: {@code GROUP BY TUMBLE(ts, …)}. */
    public static WindowShape of(LogicalWindow window) {
        if (window instanceof TumblingGroupWindow tumble) {
            return new Tumble(millis(tumble.size()), 0);
        }
        if (window instanceof SlidingGroupWindow hop) {
            return new Hop(millis(hop.size()), millis(hop.slide()), 0);
        }
        return new SessionShape(millis(((SessionGroupWindow) window).gap()));
    }

    private static long millis(@Nullable Duration length) {
        return length == null ? 0 : length.toMillis();
    }

    private static long millis(ValueLiteralExpression interval) {
        return millis(interval.getValueAs(Duration.class).orElseThrow());
    }
}
