package dev.weir.planner.optimize;

import org.apache.calcite.plan.Contexts;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql2rel.RelDecorrelator;
import org.apache.calcite.tools.RelBuilder;
import org.apache.flink.table.planner.plan.optimize.program.FlinkDecorrelateProgram;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.StreamOptimizeContext;

/**
 * Turns subqueries that refer to an outer row into joins. Calcite works a subquery out for each outer value, and joins
 * the answers back by {@code =}, so that an outer NULL never finds its own. Here it does.
 */
public final class DecorrelateProgram implements FlinkOptimizeProgram<StreamOptimizeContext> {
    private final FlinkOptimizeProgram<StreamOptimizeContext> stock = new FlinkDecorrelateProgram<>();

    @Override
    public RelNode optimize(RelNode root, StreamOptimizeContext context) {
        Trees.bottomUp(root, node -> {
            SubqueryProgram.requireNoLimit(node);
            return node;
        });
        RelBuilder builder = new RelBuilder(Contexts.empty(), root.getCluster(), null) {
            @Override
            public RexNode equals(RexNode outer, RexNode inner) {
                return call(SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, outer, inner);
            }
        };
        // Flink's step then has only to refuse what is left.
        return stock.optimize(RelDecorrelator.decorrelateQuery(root, builder), context);
    }
}
