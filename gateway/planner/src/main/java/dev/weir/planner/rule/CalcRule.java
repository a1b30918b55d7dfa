package dev.weir.planner.rule;

import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;

/** Replaces a stock filter and projection, where one failing row ends the job, by one that accounts for that row. */
record CalcRule(RewriteContext context) implements Rule {
    @Override
    public boolean matches(ExecNode<?> stock) {
        return stock instanceof StreamExecCalc;
    }

    @Override
    public Rewritten apply(ExecNode<?> stock, Inputs inputs) {
        Rewritten input = inputs.rows().get(0);
        boolean traced = input.traced() && context.plan().wantsTrace(stock);
        Calc calc =
                traced ? Calc.of(stock).plus(new Traces(context).reference(input), Rewritten.TRACE) : Calc.of(stock);
        var shuffled = new Rewritten(new Shuffles(context).like(Nodes.input(stock), input.node()), input.traced());
        String source = context.plan().soleSource(stock);
        return new Rewritten(new Calcs(context).guard(calc, shuffled, null, stock.getDescription(), source), traced);
    }
}
