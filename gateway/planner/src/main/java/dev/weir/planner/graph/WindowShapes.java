package dev.weir.planner.graph;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.operator.window.WindowShape;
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
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;

/** Checks the windows that a query declares, and turns them into the engine's. */
public final class WindowShapes {
    private WindowShapes() {}

    public static WindowShape of(WindowSpec spec) {
        if (spec instanceof TumblingWindowSpec tumble) {
            return tumble(tumble.getSize(), tumble.getOffset());
        }
        if (spec instanceof HoppingWindowSpec hop) {
            return hop(hop.getSize(), hop.getSlide(), hop.getOffset());
        }
        if (spec instanceof CumulativeWindowSpec cumulate) {
            requireMultiple("CUMULATE", cumulate.getMaxSize(), "step", cumulate.getStep());
            return new WindowShape.Cumulate(
                    cumulate.getMaxSize().toMillis(), cumulate.getStep().toMillis(), offset(cumulate.getOffset()));
        }
        return session(((SessionWindowSpec) spec).getGap());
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
            return tumble(duration(tumble.size()), null);
        }
        if (window instanceof SlidingGroupWindow hop) {
            return hop(duration(hop.size()), duration(hop.slide()), null);
        }
        return session(duration(((SessionGroupWindow) window).gap()));
    }

    /** A window's greatest length; for sessions, which have none, the gap. */
    public static long size(WindowShape shape) {
        if (shape instanceof WindowShape.Tumble tumble) {
            return tumble.size();
        }
        if (shape instanceof WindowShape.Hop hop) {
            return hop.size();
        }
        return shape instanceof WindowShape.Cumulate cumulate ? cumulate.size() : ((WindowShape.Session) shape).gap();
    }

    private static WindowShape tumble(Duration size, @Nullable Duration offset) {
        return new WindowShape.Tumble(positive("TUMBLE", "size", size), offset(offset));
    }

    private static WindowShape hop(Duration size, Duration slide, @Nullable Duration offset) {
        requireMultiple("HOP", size, "slide", slide);
        return new WindowShape.Hop(size.toMillis(), slide.toMillis(), offset(offset));
    }

    private static WindowShape session(Duration gap) {
        return new WindowShape.Session(positive("SESSION", "gap", gap));
    }

    private static void requireMultiple(String function, Duration size, String partName, Duration part) {
        if (positive(function, "size", size) % positive(function, partName, part) != 0) {
            throw new WeirException(
                            ErrorCode.INVALID_WINDOW,
                            "The %s size (%s) must be a multiple of its %s (%s)."
                                    .formatted(
                                            function,
                                            TimeUtils.formatWithHighestUnit(size),
                                            partName,
                                            TimeUtils.formatWithHighestUnit(part)))
                    .withHint(part.compareTo(size) > 0 ? "The " + partName + " comes first, then the size." : null)
                    .near(function);
        }
    }

    private static long positive(String function, String name, Duration length) {
        if (length.toMillis() <= 0) {
            throw new WeirException(
                            ErrorCode.INVALID_WINDOW, "The " + function + " " + name + " must be longer than zero.")
                    .near(function);
        }
        return length.toMillis();
    }

    private static long offset(@Nullable Duration offset) {
        return offset == null ? 0 : offset.toMillis();
    }

    private static Duration duration(ValueLiteralExpression interval) {
        return interval.getValueAs(Duration.class).orElseThrow();
    }
}
