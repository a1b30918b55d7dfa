package dev.weir.planner.rewrite;

import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.spec.IntervalJoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.JoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecIntervalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLookupJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecMatch;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalJoin;
import org.apache.flink.table.runtime.operators.join.FlinkJoinType;
import org.jspecify.annotations.Nullable;

/** Looks after the expressions that stock joins and {@code MATCH_RECOGNIZE} work out themselves. */
record ConditionRule(RewriteContext context) {
    private static final String CONDITION = "nonEquiCondition";

    /** Takes the condition out of a join where a filter after it does the same, since that accounts for a failure. */
    @Nullable
    Calc takeFilter(ExecNode<?> node) {
        JoinSpec join = joinOf(node);
        if (join == null
                || join.getJoinType() != FlinkJoinType.INNER
                || join.getNonEquiCondition().isEmpty()
                || context.facts().of(node).changes()) {
            return null;
        }
        Calc all = Calc.identity(context.types(), Nodes.rowType(node));
        Calc filter = new Calc(all.projection(), join.getNonEquiCondition().get(), all.output());
        Nodes.setProperty(join, CONDITION, null);
        return filter;
    }

    /** Makes what remains fail rather than overflow. */
    void makeExact(ExecNode<?> node) {
        JoinSpec join = joinOf(node);
        if (join != null) {
            makeExact(join, CONDITION);
        } else if (node instanceof StreamExecLookupJoin) {
            makeExact(node, "preFilterCondition");
            makeExact(node, "remainingJoinCondition");
        } else if (node instanceof StreamExecMatch) {
            Object match = Nodes.property(node, "matchSpec");
            for (String property : List.of("patternDefinitions", "measures")) {
                var named = new LinkedHashMap<>(Nodes.<Map<String, RexNode>>property(match, property));
                named.replaceAll((name, expression) -> expression.accept(new ExactArithmeticRule(context)));
                Nodes.setProperty(match, property, named);
            }
        }
    }

    private void makeExact(Object owner, String property) {
        RexNode expression = Nodes.optionalProperty(owner, property);
        if (expression != null) {
            Nodes.setProperty(owner, property, expression.accept(new ExactArithmeticRule(context)));
        }
    }

    private static @Nullable JoinSpec joinOf(ExecNode<?> node) {
        if (node instanceof StreamExecIntervalJoin) {
            return Nodes.<IntervalJoinSpec>property(node, "intervalJoinSpec").getJoinSpec();
        }
        return node instanceof StreamExecJoin || node instanceof StreamExecTemporalJoin
                ? Nodes.property(node, "joinSpec")
                : null;
    }
}
