package dev.weir.planner.optimize;

import dev.weir.planner.graph.Rels;
import dev.weir.planner.graph.Select;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** The variable by which a subquery reads the columns of one row of the query around it. */
record OuterRow(RexCorrelVariable variable, RexBuilder rex) {
    static OuterRow of(RelNode rows) {
        return of(rows, rows.getCluster().createCorrel());
    }

    static OuterRow of(RelNode rows, CorrelationId id) {
        RexBuilder rex = rows.getCluster().getRexBuilder();
        return new OuterRow((RexCorrelVariable) rex.makeCorrel(rows.getRowType(), id), rex);
    }

    RexNode column(int index) {
        return rex.makeFieldAccess(variable, index);
    }

    /** The column of this row that the expression is, or -1. */
    int indexOf(RexNode expression) {
        return expression instanceof RexFieldAccess access
                        && access.getReferenceExpr() instanceof RexCorrelVariable read
                        && read.id.equals(variable.id)
                ? access.getField().getIndex()
                : -1;
    }

    boolean isReadBy(RelNode rows) {
        return RelOptUtil.getVariablesUsed(rows).contains(variable.id);
    }

    boolean isReadBy(RexNode expression) {
        var used = new RelOptUtil.VariableUsedVisitor(null);
        expression.accept(used);
        return used.variables.contains(variable.id);
    }

    /** The projections and filters at the top of a subquery that depend on this row. */
    Select selectAt(RelNode subquery) {
        return Select.of(
                subquery,
                rows -> (rows instanceof Filter || (rows instanceof Project project && !project.containsOver()))
                        && isReadBy(rows));
    }

    List<Integer> columnsReadBy(RelNode rows) {
        return RelOptUtil.correlationColumns(variable.id, rows).asList();
    }

    /** The expression, with the given value for each column of this row. */
    RexNode replace(RexNode expression, IntFunction<RexNode> values) {
        return expression.accept(new RexShuttle() {
            @Override
            public RexNode visitFieldAccess(RexFieldAccess access) {
                int index = indexOf(access);
                return index < 0 ? super.visitFieldAccess(access) : values.apply(index);
            }
        });
    }

    /** A subquery's expressions, over the outer rows' columns followed by its own. */
    List<RexNode> overBoth(RelNode outer, List<RexNode> expressions) {
        return Rels.shift(expressions, Rels.width(outer)).stream()
                .map(expression -> replace(expression, index -> Rels.column(outer, index)))
                .toList();
    }

    /** Makes the rows read this row in place of the variables that Calcite gave them. */
    RelNode adopt(RelNode rows, Binding binding) {
        RexShuttle shuttle = new RexShuttle() {
            @Override
            public RexNode visitFieldAccess(RexFieldAccess access) {
                int index = binding.columnOf(access);
                return index < 0 ? super.visitFieldAccess(access) : Rels.cast(rex, column(index), access.getType());
            }
        };
        return Trees.bottomUp(rows, node -> node.accept(shuttle));
    }

    /** Tells which column of the outer row a field of one of Calcite's variables is. */
    @FunctionalInterface
    interface Binding {
        /** Gives -1 for a field of something else. */
        int columnOf(RexFieldAccess access);
    }
}
