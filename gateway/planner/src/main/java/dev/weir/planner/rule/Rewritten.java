package dev.weir.planner.rule;

import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.OperatorIds;
import dev.weir.planner.graph.WeirNode;
import java.util.List;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarBinaryType;

/** A node of the rewritten plan. If {@code traced}, its rows have one more column than the stock node's: the trace. */
record Rewritten(ExecNode<?> node, boolean traced) {
    static final RowType.RowField TRACE = new RowType.RowField("$trace", new VarBinaryType(VarBinaryType.MAX_LENGTH));

    static Rewritten untraced(ExecNode<?> node) {
        return new Rewritten(node, false);
    }

    /** One of Weir's own operators, which does the work of the stock node and has its columns. */
    static Rewritten inPlaceOf(ExecNode<?> stock, List<ExecNode<?>> inputs, WeirNode.Translation operator) {
        return untraced(WeirNode.of("Weir" + stock.getDescription(), Nodes.rowType(stock), inputs, operator)
                .withRole(OperatorIds.MAIN));
    }

    /** Where the trace is, or -1. */
    int traceColumn() {
        return traced ? Nodes.width(node) - 1 : -1;
    }

    RowType columnsWithoutTrace() {
        RowType type = Nodes.rowType(node);
        return traced ? new RowType(type.getFields().subList(0, traceColumn())) : type;
    }
}
