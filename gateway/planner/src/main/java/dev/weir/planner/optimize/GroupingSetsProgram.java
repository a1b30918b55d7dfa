package dev.weir.planner.optimize;

import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.StreamOptimizeContext;
import org.apache.flink.table.planner.plan.rules.logical.DecomposeGroupingSetsRule;

/**
 * Expands grouping sets before anything else looks at the plan. Until then Flink takes their columns to be unique,
 * though a NULL of the data and one of a wider set are alike, and drops a {@code DISTINCT} over them.
 */
public final class GroupingSetsProgram implements FlinkOptimizeProgram<StreamOptimizeContext> {
    @Override
    public RelNode optimize(RelNode root, StreamOptimizeContext context) {
        return Trees.withSubqueries(root, node -> {
            if (!(node instanceof LogicalAggregate aggregate)
                    || Aggregate.isSimple(aggregate)
                    || !RelOptUtil.getVariablesUsed(node).isEmpty()) {
                return node;
            }
            var planner = new HepPlanner(
                    HepProgram.builder()
                            .addRuleInstance(DecomposeGroupingSetsRule.INSTANCE)
                            .build(),
                    node.getCluster().getPlanner().getContext());
            planner.setRoot(EmptyInputProgram.hasTotal(aggregate) ? EmptyInputProgram.padded(aggregate) : aggregate);
            return planner.findBestExp();
        });
    }
}
