package dev.weir.planner.lookup;

import dev.weir.planner.graph.Rels;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;

/**
 * Hides from Flink the equalities of a lookup join that are not its keys. It would drop one that shares its left column
 * with a key, and refuse an {@code IS NOT DISTINCT FROM}. This comes after the last step that simplifies conditions.
 */
final class LookupConditions extends RelHomogeneousShuttle {
    private LookupConditions() {}

    static RelNode protect(RelNode plan) {
        return plan.accept(new LookupConditions());
    }

    @Override
    public RelNode visit(RelNode node) {
        RelNode visited = super.visit(node);
        if (!(visited instanceof Join join && Scans.isLookup(join.getRight()))) {
            return visited;
        }
        RexBuilder rex = join.getCluster().getRexBuilder();
        Set<Integer> keyed = new HashSet<>();
        List<RexNode> conditions = new ArrayList<>();
        for (RexNode condition : RelOptUtil.conjunctions(join.getCondition())) {
            int column = keyColumn(join, condition);
            conditions.add(
                    column >= 0 && keyed.add(column)
                            ? condition
                            : rex.makeCall(SqlStdOperatorTable.IS_TRUE, withClock(rex, condition)));
        }
        return join.copy(
                join.getTraitSet(),
                RexUtil.composeConjunction(rex, conditions),
                join.getLeft(),
                join.getRight(),
                join.getJoinType(),
                join.isSemiJoinDone());
    }

    /** A processing time is NULL until a projection reads the clock for it, which Flink does not do for a join. */
    private static RexNode withClock(RexBuilder rex, RexNode condition) {
        return condition.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return FlinkTypeFactory.isProctimeIndicatorType(column.getType())
                        ? rex.makeCall(FlinkSqlOperatorTable.CURRENT_ROW_TIMESTAMP)
                        : column;
            }
        });
    }

    /** The column of the table's scan that the condition equates with one of the stream's, of its type; else -1. */
    private static int keyColumn(Join join, RexNode condition) {
        int width = Rels.width(join.getLeft());
        if (!(condition instanceof RexCall equality
                && equality.isA(SqlKind.EQUALS)
                && equality.getOperands().get(0) instanceof RexInputRef first
                && equality.getOperands().get(1) instanceof RexInputRef second
                && (first.getIndex() < width) != (second.getIndex() < width)
                && LookupKeys.isAlike(join.getCluster().getRexBuilder(), first.getType(), second.getType()))) {
            return -1;
        }
        int column = Math.max(first.getIndex(), second.getIndex()) - width;
        return join.getRight().getInput(0) instanceof Calc calc
                ? calc.getProgram().getSourceField(column)
                : column;
    }
}
