package dev.weir.planner.analyze;

import dev.weir.engine.operator.window.shape.WindowShape;
import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.Ranks;
import dev.weir.planner.graph.WindowShapes;
import dev.weir.planner.key.KeyDerivation;
import dev.weir.planner.key.WindowColumns;
import dev.weir.udfs.table.Deduplicate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.flink.table.catalog.ContextResolvedTable;
import org.apache.flink.table.planner.calcite.RexTableArgCall;
import org.apache.flink.table.planner.plan.logical.SessionWindowSpec;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.spec.OverSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCorrelate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExchange;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExpand;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecIntervalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLookupJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecMiniBatchAssigner;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecOverAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecProcessTableFunction;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTableSourceScan;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalSort;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecUnion;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWatermarkAssigner;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowTableFunction;
import org.apache.flink.table.planner.plan.utils.OverAggregateUtil;
import org.apache.flink.table.planner.utils.ShortcutUtils;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Works out how far back each node's rows depend on the sources. A node that it does not know reaches without bound. */
public final class ReachDerivation {
    /** These make each row out of one row. */
    private static final Set<Class<?>> ROW_BY_ROW = Set.of(
            StreamExecCalc.class,
            StreamExecExchange.class,
            StreamExecExpand.class,
            StreamExecCorrelate.class,
            StreamExecLookupJoin.class,
            StreamExecUnion.class,
            StreamExecWatermarkAssigner.class,
            StreamExecMiniBatchAssigner.class,
            StreamExecTemporalSort.class);

    /** These make a window's rows out of the rows of the same window. */
    private static final Set<Class<?>> WINDOW_BY_WINDOW =
            Set.of(StreamExecWindowRank.class, StreamExecWindowDeduplicate.class, StreamExecWindowJoin.class);

    /** From a row's event time, and from the start of the window that it belongs to. */
    private record Reaches(Reach fromTime, Reach fromWindow) {
        static final Reaches NONE = new Reaches(Reach.NONE, Reach.NONE);
        static final Reaches ANY_AGE = new Reaches(Reach.ANY_AGE, Reach.ANY_AGE);

        Reaches or(Reaches other) {
            return new Reaches(fromTime.or(other.fromTime), fromWindow.or(other.fromWindow));
        }

        /** For rows that also depend on earlier ones. A row's time is never before the start of its window. */
        Reaches reaching(Reach further) {
            return new Reaches(further, fromWindow.or(further));
        }
    }

    private final Map<ExecNode<?>, Reaches> reaches = new HashMap<>();
    private final KeyDerivation facts;

    private ReachDerivation(KeyDerivation facts) {
        this.facts = facts;
    }

    /** How far before its start a window of the plan's result reaches. */
    public static Reach beforeWindow(ExecNode<?> root, KeyDerivation facts) {
        if (Nodes.upstream(root).stream().anyMatch(ReachDerivation::windowsByClock)) {
            return Reach.BY_CLOCK;
        }
        var derivation = new ReachDerivation(facts);
        Nodes.upstream(root).forEach(node -> derivation.reaches.put(node, derivation.derive(node)));
        return derivation.of(root).fromWindow();
    }

    /** How long after its end a window of the result still waits, since an interval join holds time back. */
    public static long afterWindow(ExecNode<?> node) {
        return Nodes.inputs(node).stream()
                        .mapToLong(ReachDerivation::afterWindow)
                        .max()
                        .orElse(0)
                + (node instanceof StreamExecIntervalJoin ? furthestApart(node) : 0);
    }

    private static boolean windowsByClock(ExecNode<?> node) {
        return node instanceof StreamExecWindowTableFunction
                ? NodeFields.WINDOWING_STRATEGY.of(node).isProctime()
                : Aggregation.of(node)
                        .filter(aggregation -> aggregation.isWindowed() && !aggregation.usesEventTime())
                        .isPresent();
    }

    private static long furthestApart(ExecNode<?> join) {
        var bounds = NodeFields.INTERVAL_JOIN_SPEC.of(join).getWindowBounds();
        return Math.max(Math.abs(bounds.getLeftLowerBound()), Math.abs(bounds.getLeftUpperBound()));
    }

    private Reaches of(ExecNode<?> node) {
        return Objects.requireNonNull(reaches.get(node));
    }

    private Reaches derive(ExecNode<?> node) {
        Reaches given = Nodes.inputs(node).stream().map(this::of).reduce(Reaches.NONE, Reaches::or);
        if (Nodes.inputs(node).isEmpty() || ROW_BY_ROW.contains(node.getClass())) {
            return given;
        }
        Aggregation aggregation = Aggregation.of(node).orElse(null);
        if (aggregation != null) {
            return aggregated(node, aggregation, given);
        }
        if (node instanceof StreamExecWindowTableFunction) {
            var spec = NodeFields.WINDOWING_STRATEGY.of(node).getWindow();
            int[] keys = spec instanceof SessionWindowSpec session ? session.getPartitionKeyIndices() : new int[0];
            return windowed(node, WindowShapes.of(spec), keys, given);
        }
        if (WINDOW_BY_WINDOW.contains(node.getClass())) {
            return withinWindow(
                    WindowShapes.of(WindowShapes.attached(node).get(0).getWindow()), given);
        }
        if (node instanceof StreamExecIntervalJoin) {
            return given.reaching(given.fromTime().plus(furthestApart(node)));
        }
        if (node instanceof StreamExecOverAggregate) {
            return over(node, given);
        }
        if (node instanceof StreamExecRank || node instanceof StreamExecDeduplicate) {
            return partitioned(node, Ranks.partitionOf(node), given);
        }
        return node instanceof StreamExecProcessTableFunction ? called(node, given) : Reaches.ANY_AGE;
    }

    private Reaches aggregated(ExecNode<?> node, Aggregation aggregation, Reaches given) {
        if (!aggregation.isWindowed()) {
            return partitioned(node, aggregation.grouping(), given);
        }
        return aggregation.shape().attached()
                ? withinWindow(aggregation.declared(), given)
                : windowed(node, aggregation.declared(), aggregation.grouping(), given);
    }

    /** A row up to a gap before a session would have been part of it. */
    private static Reaches windowed(ExecNode<?> node, WindowShape shape, int[] keys, Reaches given) {
        long size = shape.size();
        return shape.merges()
                ? new Reaches(
                        chain(Nodes.input(node), keys, size), given.fromTime().plus(size))
                : new Reaches(given.fromTime().plus(size), given.fromTime());
    }

    private static Reaches withinWindow(WindowShape shape, Reaches given) {
        Reach wholeWindow = shape.merges() ? Reach.ANY_AGE : given.fromWindow().plus(shape.size());
        return new Reaches(wholeWindow, given.fromWindow());
    }

    /** For a node that looks at all the rows of a key, which are those of one window if the key names it. */
    private Reaches partitioned(ExecNode<?> node, int[] keys, Reaches given) {
        WindowColumns window = facts.of(Nodes.input(node)).window();
        // Sessions that end together may have begun at any time.
        boolean byWindow =
                window != null && (window.shape().merges() ? window.start().isAmong(keys) : window.isAmong(keys));
        return window != null && byWindow ? withinWindow(window.shape(), given) : Reaches.ANY_AGE;
    }

    private Reaches over(ExecNode<?> node, Reaches given) {
        OverSpec spec = NodeFields.OVER_SPEC.of(node);
        OverSpec.GroupSpec frame = spec.getGroups().get(0);
        boolean byEventTime = Arrays.stream(frame.getSort().getFieldIndices())
                .mapToObj(Nodes.rowType(Nodes.input(node))::getTypeAt)
                .anyMatch(type ->
                        LogicalTypeChecks.canBeTimeAttributeType(type) && LogicalTypeChecks.isRowtimeAttribute(type));
        if (byEventTime
                && !frame.isRows()
                && !frame.getLowerBound().isUnbounded()
                && OverAggregateUtil.getBoundary(spec, frame.getLowerBound()) instanceof Number preceding) {
            return given.reaching(given.fromTime().plus(Math.abs(preceding.longValue())));
        }
        return partitioned(node, spec.getPartition().getFieldIndices(), given);
    }

    /** Whether {@code DEDUPLICATE} keeps a row depends on whether it kept the one before, and so on back. */
    private static Reaches called(ExecNode<?> node, Reaches given) {
        RexCall call = NodeFields.INVOCATION.of(node);
        if (ShortcutUtils.unwrapFunctionDefinition(call) instanceof Deduplicate
                && call.getOperands().get(0) instanceof RexTableArgCall table
                && call.getOperands().get(1) instanceof RexLiteral horizon) {
            long gap = Objects.requireNonNull(horizon.getValueAs(Long.class));
            return given.reaching(chain(Nodes.input(node), table.getPartitionKeys(), gap));
        }
        return Reaches.ANY_AGE;
    }

    /**
     * Follows the keys back to a stream's own columns. Ignoring a filter, or a key that is computed, can only make the
     * chains longer.
     */
    private static Reach chain(ExecNode<?> input, int[] keys, long gap) {
        if (input instanceof StreamExecExchange) {
            return chain(Nodes.input(input), keys, gap);
        }
        if (input instanceof StreamExecCalc) {
            int[] given = Arrays.stream(keys)
                    .mapToObj(Calc.of(input).projection()::get)
                    .filter(RexInputRef.class::isInstance)
                    .mapToInt(key -> ((RexInputRef) key).getIndex())
                    .toArray();
            return chain(Nodes.input(input), given, gap);
        }
        if (!(input instanceof StreamExecTableSourceScan scan)) {
            return Reach.ANY_AGE;
        }
        ContextResolvedTable stream = scan.getTableSourceSpec().getContextResolvedTable();
        List<String> names = Arrays.stream(keys)
                .mapToObj(Nodes.rowType(scan).getFieldNames()::get)
                .filter(stream.getResolvedSchema().getColumnNames()::contains)
                .distinct()
                .toList();
        return stream.getResolvedSchema().getWatermarkSpecs().stream()
                .findFirst()
                .map(time -> new Reach(
                        0, List.of(new Reach.Chain(stream.getIdentifier(), names, time.getRowtimeAttribute(), gap))))
                .orElse(Reach.ANY_AGE);
    }
}
