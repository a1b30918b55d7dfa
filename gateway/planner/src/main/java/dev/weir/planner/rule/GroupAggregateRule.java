package dev.weir.planner.rule;

import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Nodes;
import java.util.Arrays;
import java.util.List;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecGroupAggregate;
import org.apache.flink.table.types.logical.LogicalType;

/** Gives a live {@code GROUP BY}, which stays Flink's, the aggregates that are exact. */
record GroupAggregateRule(RewriteContext context) implements Rule {
    @Override
    public boolean matches(ExecNode<?> stock) {
        return stock instanceof StreamExecGroupAggregate;
    }

    @Override
    public Rewritten apply(ExecNode<?> stock, Inputs inputs) {
        List<LogicalType> input = Nodes.rowType(Nodes.input(stock)).getChildren();
        AggregateCall[] calls = NodeFields.AGG_CALLS.of(stock);
        boolean[] retracts = NodeFields.AGG_CALL_NEED_RETRACTIONS.of(stock);
        boolean appends = !NodeFields.NEED_RETRACTION.of(stock);
        Arrays.setAll(calls, i -> new ExactAggregates(context).of(calls[i], input, appends && !retracts[i]));
        return inputs.keepNode();
    }
}
