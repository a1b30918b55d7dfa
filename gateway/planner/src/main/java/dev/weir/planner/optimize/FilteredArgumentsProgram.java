package dev.weir.planner.optimize;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.StreamOptimizeContext;

/**
 * Has the argument of an aggregate with a {@code FILTER} worked out only for the rows that pass it, as in
 * {@code SUM(1 / v) FILTER (WHERE v <> 0)}. Calcite works it out for all, and so fails on those that are left out.
 */
public final class FilteredArgumentsProgram implements FlinkOptimizeProgram<StreamOptimizeContext> {
    @Override
    public RelNode optimize(RelNode root, StreamOptimizeContext context) {
        return Trees.withSubqueries(
                root,
                node -> node instanceof LogicalAggregate aggregate && aggregate.getInput() instanceof Project input
                        ? guarded(aggregate, input)
                        : node);
    }

    private static RelNode guarded(LogicalAggregate aggregate, Project input) {
        RexBuilder rex = aggregate.getCluster().getRexBuilder();
        List<RexNode> columns = new ArrayList<>(input.getProjects());
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            List<Integer> arguments = new ArrayList<>(call.getArgList());
            for (int i = 0; call.hasFilter() && i < arguments.size(); i++) {
                if (columns.get(arguments.get(i)) instanceof RexCall value && !RexUtil.isConstant(value)) {
                    arguments.set(i, columns.size());
                    columns.add(rex.makeCall(
                            SqlStdOperatorTable.CASE,
                            columns.get(call.filterArg),
                            value,
                            rex.makeNullLiteral(value.getType())));
                }
            }
            calls.add(call.withArgList(arguments));
        }
        if (columns.size() == input.getProjects().size()) {
            return aggregate;
        }
        // The unguarded arguments stay in their places, as NULL unless something else reads them.
        ImmutableBitSet.Builder read = aggregate.getGroupSet().rebuild();
        calls.forEach(call -> read.addAll(call.getArgList())
                .addAll(call.hasFilter() ? List.of(call.filterArg) : List.of())
                .addAll(RelCollations.ordinals(call.getCollation())));
        List<String> names = new ArrayList<>(input.getRowType().getFieldNames());
        for (int i = 0; i < columns.size(); i++) {
            if (i >= names.size()) {
                names.add("$filtered" + i);
            } else if (!read.get(i) && columns.get(i) instanceof RexCall) {
                columns.set(i, rex.makeNullLiteral(columns.get(i).getType()));
            }
        }
        RelNode rows =
                LogicalProject.create(input.getInput(), input.getHints(), columns, names, input.getVariablesSet());
        return aggregate.copy(aggregate.getTraitSet(), rows, aggregate.getGroupSet(), aggregate.getGroupSets(), calls);
    }
}
