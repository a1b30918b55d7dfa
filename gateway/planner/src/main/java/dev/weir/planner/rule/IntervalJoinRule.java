package dev.weir.planner.rule;

import dev.weir.engine.operator.join.IntervalJoinOperator;
import dev.weir.engine.operator.join.IntervalSide;
import dev.weir.planner.graph.Joins;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.WeirNode;
import java.util.List;
import org.apache.flink.streaming.api.transformations.TwoInputTransformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.spec.IntervalJoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.JoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecIntervalJoin;
import org.apache.flink.table.planner.plan.utils.JoinUtil;
import org.apache.flink.table.planner.plan.utils.KeySelectorUtil;
import org.apache.flink.table.runtime.keyselector.RowDataKeySelector;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;

/** Replaces a stock interval join by event time, which loses rows before 1970 and pads others late, by Weir's. */
record IntervalJoinRule(RewriteContext context) implements Rule {
    @Override
    public boolean matches(ExecNode<?> stock) {
        return stock instanceof StreamExecIntervalJoin
                && Joins.intervalOf(stock).getWindowBounds().isEventTime();
    }

    @Override
    public Rewritten apply(ExecNode<?> stock, Inputs inputs) {
        List<ExecNode<?>> sides = inputs.shuffled();
        JoinSpec join = Joins.intervalOf(stock).getJoinSpec();
        // Flink's bounds are those of the left time less the right.
        IntervalJoinSpec.WindowBounds bounds = Joins.intervalOf(stock).getWindowBounds();
        var left = new IntervalSide(
                Nodes.rowType(sides.get(0)),
                bounds.getLeftTimeIdx(),
                Joins.strictKeys(join, join.getLeftKeys()),
                -bounds.getLeftUpperBound(),
                -bounds.getLeftLowerBound(),
                join.getJoinType().isLeftOuter());
        var right = new IntervalSide(
                Nodes.rowType(sides.get(1)),
                bounds.getRightTimeIdx(),
                Joins.strictKeys(join, join.getRightKeys()),
                bounds.getLeftLowerBound(),
                bounds.getLeftUpperBound(),
                join.getJoinType().isRightOuter());
        JoinUtil.validateJoinSpec(join, left.columns(), right.columns(), true);
        WeirNode.Translation operator = (planner, rows) -> {
            // Named as the stock operator is, since a checkpoint of 0.1.0 has its state under that name.
            var joining = new TwoInputTransformation<RowData, RowData, RowData>(
                    rows.get(0),
                    rows.get(1),
                    "IntervalJoin",
                    new IntervalJoinOperator(left, right, new Calcs(context).conditionOf(stock)),
                    InternalTypeInfo.of(Nodes.rowType(stock)),
                    rows.get(0).getParallelism(),
                    false);
            if (join.getJoinKeySize() == 0) {
                joining.setParallelism(1);
                joining.setMaxParallelism(1);
            }
            RowDataKeySelector leftKey = key(join.getLeftKeys(), left);
            joining.setStateKeySelectors(leftKey, key(join.getRightKeys(), right));
            joining.setStateKeyType(leftKey.getProducedType());
            return joining;
        };
        return Rewritten.inPlaceOf(stock, sides, operator);
    }

    private RowDataKeySelector key(int[] columns, IntervalSide side) {
        return KeySelectorUtil.getRowDataSelector(
                context.planner().getFlinkContext().getClassLoader(), columns, InternalTypeInfo.of(side.columns()));
    }
}
