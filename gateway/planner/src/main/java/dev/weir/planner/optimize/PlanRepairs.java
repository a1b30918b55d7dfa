package dev.weir.planner.optimize;

import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.Ranks;
import dev.weir.planner.graph.WindowShapes;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.planner.plan.logical.SessionWindowSpec;
import org.apache.flink.table.planner.plan.logical.TimeAttributeWindowingStrategy;
import org.apache.flink.table.planner.plan.logical.WindowAttachedWindowingStrategy;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.InputProperty;
import org.apache.flink.table.planner.plan.nodes.exec.spec.PartitionSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExchange;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowTableFunction;
import org.apache.flink.table.types.logical.TimestampKind;
import org.apache.flink.table.types.logical.TimestampType;

/**
 * Mends the nodes of a new plan in ways that change what their operators store. This comes before the plan is stored,
 * unlike the rewrite, so that a job's state always fits its plan.
 */
public record PlanRepairs(TableConfig config) {
    public void apply(ExecNode<?> root) {
        for (ExecNode<?> node : Nodes.upstream(root)) {
            if (node instanceof StreamExecWindowRank || node instanceof StreamExecWindowDeduplicate) {
                keepSessionsApart(node);
            } else if (node instanceof StreamExecWindowTableFunction) {
                measureGapsInElapsedTime(node);
            } else if (node instanceof StreamExecTemporalJoin) {
                ExecNode<?> versions = Nodes.inputs(node).get(1);
                Nodes.connect(
                        node, Nodes.input(node), withEveryVersion(versions).orElse(versions));
            }
        }
    }

    /** Flink tells windows apart by their ends, but sessions that end together need not have begun together. */
    private void keepSessionsApart(ExecNode<?> node) {
        WindowAttachedWindowingStrategy windows = WindowShapes.attached(node).get(0);
        if (!(windows.getWindow() instanceof SessionWindowSpec)) {
            return;
        }
        int[] keys = ArrayUtils.add(Ranks.partitionOf(node), windows.getWindowStart());
        if (node instanceof StreamExecWindowRank) {
            NodeFields.PARTITION_SPEC.set(node, new PartitionSpec(keys));
        } else {
            NodeFields.PARTITION_KEYS.set(node, keys);
        }
        ExecNode<?> input = Nodes.input(node);
        Nodes.connect(
                node, Nodes.exchange(config, keys, input instanceof StreamExecExchange ? Nodes.input(input) : input));
    }

    /** Told that its times have no zone, the operator leaves them as instants. The rewrite converts the bounds. */
    private static void measureGapsInElapsedTime(ExecNode<?> node) {
        TimeAttributeWindowingStrategy windows = NodeFields.WINDOWING_STRATEGY.of(node);
        if (windows.getWindow() instanceof SessionWindowSpec && windows.isRowtime()) {
            NodeFields.WINDOWING_STRATEGY.set(
                    node,
                    new TimeAttributeWindowingStrategy(
                            windows.getWindow(),
                            new TimestampType(true, TimestampKind.ROWTIME, 3),
                            windows.getTimeAttributeIndex()));
        }
    }

    /**
     * A view that keeps each key's last row drops a version that comes after a later one, though it is on time. An as-of
     * join sorts versions itself, so it is given them all.
     */
    private Optional<ExecNode<?>> withEveryVersion(ExecNode<?> node) {
        if (node instanceof StreamExecDeduplicate
                && NodeFields.IS_ROWTIME.of(node)
                && NodeFields.KEEP_LAST_ROW.of(node)) {
            ExecNode<?> input = Nodes.input(node);
            return Optional.of(input instanceof StreamExecExchange ? Nodes.input(input) : input);
        }
        if (node instanceof StreamExecExchange) {
            return withEveryVersion(Nodes.input(node))
                    .map(rows -> Nodes.connect(
                            new StreamExecExchange(
                                    config,
                                    node.getInputProperties().get(0),
                                    Nodes.rowType(node),
                                    node.getDescription()),
                            rows));
        }
        if (node instanceof StreamExecCalc && Calc.of(node).condition() == null) {
            return withEveryVersion(Nodes.input(node))
                    .map(rows -> Nodes.connect(
                            new StreamExecCalc(
                                    config,
                                    Calc.of(node).projection(),
                                    null,
                                    InputProperty.DEFAULT,
                                    Nodes.rowType(node),
                                    node.getDescription()),
                            rows));
        }
        return Optional.empty();
    }
}
