package dev.weir.planner.rule;

import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.Ranks;
import java.util.stream.IntStream;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecRank;

/**
 * Has a Top-N that skips its first ranks number its rows, and drops the number. Unnumbered, Flink's operator marks the
 * rows that it keeps as it sends them, and then can't find them when they are withdrawn.
 */
record RankOffsetRule(RewriteContext context) implements Rule {
    @Override
    public boolean matches(ExecNode<?> stock) {
        return stock instanceof StreamExecRank && Ranks.skipsFirst(stock) && !NodeFields.OUTPUT_RANK_NUMBER.of(stock);
    }

    @Override
    public Rewritten apply(ExecNode<?> stock, Inputs inputs) {
        ExecNode<?> node = inputs.keepNode().node();
        int width = Nodes.width(node);
        Ranks.number(node);
        var unnumbered = Calc.selecting(context.types(), Nodes.rowType(node), IntStream.range(0, width));
        return Rewritten.untraced(new Calcs(context).unguarded(unnumbered, node, "DropRank"));
    }
}
