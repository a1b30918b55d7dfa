package dev.weir.planner.rule;

import dev.weir.planner.graph.Joins;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCorrelate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLookupJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecMatch;

/** Keeps a stock operator that has expressions within it, but accounts for the rows on which they fail. */
record GuardRule(RewriteContext context) implements Rule {
    @Override
    public boolean matches(ExecNode<?> stock) {
        return Joins.specOf(stock) != null
                || stock instanceof StreamExecLookupJoin
                || stock instanceof StreamExecCorrelate
                || stock instanceof StreamExecMatch;
    }

    @Override
    public Rewritten apply(ExecNode<?> stock, Inputs inputs) {
        var guards = new Guards(context, stock);
        return guards.after(inputs.keepNode());
    }
}
