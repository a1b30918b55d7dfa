package dev.weir.planner.optimize;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.StreamOptimizeContext;

/**
 * Nothing is in an empty subquery, not even NULL. Calcite tells that by a count, which it loses where the subquery
 * refers to the outer row. This comes after Flink has made joins of the subqueries that it can.
 */
public final class InSubqueryProgram implements FlinkOptimizeProgram<StreamOptimizeContext> {
    @Override
    public RelNode optimize(RelNode root, StreamOptimizeContext context) {
        RexBuilder rex = root.getCluster().getRexBuilder();
        return Trees.bottomUp(
                root,
                node -> node.accept(new RexShuttle() {
                    @Override
                    public RexNode visitSubQuery(RexSubQuery written) {
                        RelNode rows = optimize(written.rel, context);
                        RexSubQuery subquery = rows == written.rel ? written : written.clone(rows);
                        return subquery.isA(SqlKind.IN)
                                        && subquery.getType().isNullable()
                                        && SubqueryProgram.isCorrelated(rows)
                                ? rex.makeCall(
                                        subquery.getType(),
                                        SqlStdOperatorTable.CASE,
                                        List.of(RexSubQuery.exists(rows), subquery, rex.makeLiteral(false)))
                                : subquery;
                    }
                }));
    }
}
