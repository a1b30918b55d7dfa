package dev.weir.planner.rule;

import dev.weir.engine.operator.ordered.BoundedOverOperator;
import dev.weir.planner.analyze.EventTimeNodes;
import dev.weir.planner.analyze.EventTimeNodes.Deadline;
import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.flink.PlannerFields;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.WeirNode;
import java.util.List;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.KeyedProcessOperator;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.spec.OverSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecOverAggregate;

/** Gives a stock {@code OVER} exact aggregates, and has a bounded frame in event time take rows from before 1970. */
record OverRule(RewriteContext context) implements Rule {
    @Override
    public boolean matches(ExecNode<?> stock) {
        return stock instanceof StreamExecOverAggregate;
    }

    @Override
    public Rewritten apply(ExecNode<?> stock, Inputs inputs) {
        ExecNode<?> exact = new ExactAggregates(context).over(stock);
        return Rewritten.untraced(fromAnyTime(Nodes.connect(exact, inputs.shuffled())));
    }

    @SuppressWarnings("unchecked")
    private static ExecNode<?> fromAnyTime(ExecNode<?> node) {
        List<Deadline> deadlines = EventTimeNodes.deadlines(node);
        OverSpec over = NodeFields.OVER_SPEC.of(node);
        if (deadlines.isEmpty() || over.getGroups().get(0).getLowerBound().isUnbounded()) {
            return node;
        }
        return WeirNode.of("FromAnyTime", Nodes.rowType(node), List.of(node), (planner, inputs) -> {
            var step = (OneInputTransformation<RowData, RowData>) inputs.get(0);
            var stock = (KeyedProcessOperator<RowData, RowData, RowData>) step.getOperator();
            var operator = new BoundedOverOperator(
                    stock.getUserFunction(), deadlines.get(0).column());
            PlannerFields.OPERATOR_FACTORY.set(step, SimpleOperatorFactory.of(operator));
            step.setChainingStrategy(ChainingStrategy.ALWAYS);
            return step;
        });
    }
}
