package dev.weir.planner.analyze;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExchange;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowTableFunction;

/**
 * Refuses a step that goes by the own times of the rows that {@code SESSION} gives. A session holds its rows back until it
 * ends, so by those times they would be late.
 */
final class HeldBackTimes {

    private HeldBackTimes() {}

    static void refuse(ExecNode<?> node) {
        List<Integer> times = timeColumns(node);
        for (int input = 0; input < times.size(); input++) {
            if (times.get(input) >= 0 && isHeldBack(Nodes.inputs(node).get(input), times.get(input))) {
                throw new WeirException(
                                ErrorCode.NOT_SUPPORTED,
                                "After SESSION, rows can't be taken in the order of their own times.")
                        .withHint("Go by window_time, or take this step before the SESSION.")
                        .near("SESSION");
            }
        }
    }

    /** The column by which the node orders each of its inputs, if it does. */
    private static List<Integer> timeColumns(ExecNode<?> node) {
        if (node instanceof StreamExecWindowTableFunction) {
            return List.of(EventTimeNodes.windowing(node).getTimeAttributeIndex());
        }
        return Aggregation.of(node)
                .map(windows -> List.of(windows.timeColumn()))
                .orElseGet(() -> EventTimeNodes.deadlines(node).stream()
                        .map(EventTimeNodes.Deadline::column)
                        .toList());
    }

    private static boolean isHeldBack(ExecNode<?> rows, int column) {
        if (rows instanceof StreamExecCalc) {
            return Calc.of(rows).projection().get(column) instanceof RexInputRef given
                    && isHeldBack(Nodes.input(rows), given.getIndex());
        }
        if (rows instanceof StreamExecWindowTableFunction) {
            return column < Nodes.width(Nodes.input(rows)) && EventTimeNodes.assignsSessions(rows);
        }
        return rows instanceof StreamExecExchange && isHeldBack(Nodes.input(rows), column);
    }
}
