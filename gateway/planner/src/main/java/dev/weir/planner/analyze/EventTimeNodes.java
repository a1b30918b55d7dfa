package dev.weir.planner.analyze;

import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.Joins;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.WindowShapes;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.flink.table.planner.plan.logical.TimeAttributeWindowingStrategy;
import org.apache.flink.table.planner.plan.logical.WindowAttachedWindowingStrategy;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.spec.SortSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecIntervalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecMatch;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecOverAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecProcessTableFunction;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalSort;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowTableFunction;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalProcessTableFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Knows which of Flink's operators would drop a late row, and by which column they judge it. */
public final class EventTimeNodes {
    /**
     * @param windowedBy the time attribute's type if the column is a window's end, else null
     * @param stillCounts whether a late row is of use to results still to come, as a version in an as-of join is
     */
    public record Deadline(int column, @Nullable LogicalType windowedBy, boolean stillCounts) {
        Deadline(int column, @Nullable LogicalType windowedBy) {
            this(column, windowedBy, false);
        }

        public boolean isZonelessWindowEnd() {
            return windowedBy != null && windowedBy.is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE);
        }
    }

    private EventTimeNodes() {}

    public static boolean judgesLateness(ExecNode<?> node) {
        return Aggregation.of(node).filter(Aggregation::usesEventTime).isPresent()
                || !deadlines(node).isEmpty();
    }

    /** One for each input of a stock operator that needs a gate; otherwise none. */
    public static List<Deadline> deadlines(ExecNode<?> node) {
        if (node instanceof StreamExecWindowRank
                || node instanceof StreamExecWindowDeduplicate
                || node instanceof StreamExecWindowJoin) {
            return windowEnds(node);
        }
        if (node instanceof StreamExecIntervalJoin) {
            var bounds = Joins.intervalOf(node).getWindowBounds();
            return bounds.isEventTime()
                    ? List.of(new Deadline(bounds.getLeftTimeIdx(), null), new Deadline(bounds.getRightTimeIdx(), null))
                    : List.of();
        }
        if (node instanceof StreamExecTemporalJoin) {
            int version = NodeFields.RIGHT_TIME_ATTRIBUTE_INDEX.of(node);
            return version < 0
                    ? List.of()
                    : List.of(
                            new Deadline(NodeFields.LEFT_TIME_ATTRIBUTE_INDEX.of(node), null),
                            new Deadline(version, null, true));
        }
        if (node instanceof StreamExecProcessTableFunction) {
            return timedArguments(node);
        }
        return Nodes.inputs(node).size() != 1 ? List.of() : eventTimes(Nodes.input(node), orderingColumns(node));
    }

    public static boolean assignsSessions(ExecNode<?> node) {
        return node instanceof StreamExecWindowTableFunction
                && WindowShapes.of(windowing(node).getWindow()).merges();
    }

    public static TimeAttributeWindowingStrategy windowing(ExecNode<?> windowFunction) {
        return NodeFields.WINDOWING_STRATEGY.of(windowFunction);
    }

    private static IntStream orderingColumns(ExecNode<?> node) {
        if (node instanceof StreamExecOverAggregate) {
            return first(NodeFields.OVER_SPEC.of(node).getGroups().get(0).getSort());
        }
        if (node instanceof StreamExecTemporalSort) {
            return first(NodeFields.SORT_SPEC.of(node));
        }
        if (node instanceof StreamExecMatch) {
            return first(NodeFields.MATCH_SPEC.of(node).getOrderKeys());
        }
        if (node instanceof StreamExecDeduplicate
                && NodeFields.IS_ROWTIME.of(node)
                && NodeFields.OUTPUT_INSERT_ONLY.of(node)) {
            return IntStream.range(0, Nodes.width(node));
        }
        return assignsSessions(node) ? IntStream.of(windowing(node).getTimeAttributeIndex()) : IntStream.empty();
    }

    private static List<Deadline> timedArguments(ExecNode<?> node) {
        Set<String> names = StreamPhysicalProcessTableFunction.deriveOnTimeFields(NodeFields.INVOCATION.of(node));
        List<Deadline> deadlines = Nodes.inputs(node).stream()
                .flatMap(input ->
                        eventTimes(input, names.stream().mapToInt(Nodes.rowType(input)::getFieldIndex)).stream())
                .toList();
        return deadlines.size() == Nodes.inputs(node).size() ? deadlines : List.of();
    }

    private static List<Deadline> windowEnds(ExecNode<?> node) {
        return WindowShapes.attached(node).stream()
                .filter(WindowAttachedWindowingStrategy::isRowtime)
                .map(windowing -> new Deadline(windowing.getWindowEnd(), windowing.getTimeAttributeType()))
                .toList();
    }

    private static List<Deadline> eventTimes(ExecNode<?> input, IntStream candidates) {
        RowType type = Nodes.rowType(input);
        return candidates
                .filter(column -> column >= 0 && LogicalTypeChecks.isRowtimeAttribute(type.getTypeAt(column)))
                .limit(1)
                .mapToObj(column -> new Deadline(column, null))
                .toList();
    }

    private static IntStream first(SortSpec sort) {
        return IntStream.of(sort.getFieldIndices()).limit(1);
    }
}
