package dev.weir.planner.optimize;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.graph.Rels;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;

/**
 * Tells which operator's row each of Calcite's variables stands for. Most operators declare theirs. Those for ON and
 * for a query with GROUP BY do not, and their variables have the columns of the whole FROM.
 *
 * @param isNested whether the operators are in a subquery, where an undeclared variable could be any outer query's
 */
record Bindings(Set<CorrelationId> declared, boolean isNested) {
    static Bindings of(RelNode root) {
        Set<CorrelationId> declared = new HashSet<>();
        collect(root, declared);
        return new Bindings(declared, false);
    }

    private static void collect(RelNode root, Set<CorrelationId> declared) {
        Trees.bottomUp(root, node -> {
            declared.addAll(node.getVariablesSet());
            return node.accept(new RexShuttle() {
                @Override
                public RexNode visitSubQuery(RexSubQuery subquery) {
                    collect(subquery.rel, declared);
                    return super.visitSubQuery(subquery);
                }
            });
        });
    }

    Bindings nested() {
        return new Bindings(declared, true);
    }

    OuterRow.Binding at(RelNode node) {
        return access -> {
            if (!(access.getReferenceExpr() instanceof RexCorrelVariable variable)) {
                return -1;
            }
            boolean isOwn = node.getVariablesSet().contains(variable.id);
            if (!isOwn && declared.contains(variable.id)) {
                return -1;
            }
            int field = access.getField().getIndex();
            int column = isOwn || !isNested ? columnOf(node, variable.getType(), field) : -1;
            RelNode rows = node instanceof Join ? node : node.getInput(0);
            if (column < 0
                    || column >= Rels.width(rows)
                    || Rels.column(rows, column).getType().getSqlTypeName()
                            != access.getType().getSqlTypeName()) {
                throw new WeirException(
                                ErrorCode.NOT_SUPPORTED,
                                "A subquery in this place can't refer to the outer column \""
                                        + access.getField().getName() + "\".")
                        .withHint("Put the join or the GROUP BY in a WITH clause, or write the subquery as a join.")
                        .near(access.getField().getName());
            }
            return column;
        };
    }

    private static int columnOf(RelNode node, RelDataType from, int field) {
        if (node instanceof Correlate) {
            return field;
        }
        if (node instanceof Join) {
            return from.getFieldCount() == Rels.width(node) ? field : -1;
        }
        RelNode input = node.getInput(0);
        if (hasColumnsOf(from, input)) {
            return field;
        }
        int key = groupKey(input, from, field);
        // Aliases may have renamed the columns.
        return key < 0 && !node.getVariablesSet().isEmpty() && from.getFieldCount() == Rels.width(input) ? field : key;
    }

    /** Where a column of the FROM is among the rows' grouped columns, or -1. */
    private static int groupKey(RelNode rows, RelDataType from, int field) {
        if (rows instanceof Filter) {
            return groupKey(rows.getInput(0), from, field);
        }
        if (rows instanceof Project project) {
            int key = groupKey(project.getInput(), from, field);
            return key < 0 ? -1 : project.getProjects().indexOf(Rels.column(project.getInput(), key));
        }
        if (rows instanceof Join join && !join.getJoinType().generatesNullsOnLeft()) {
            // A subquery of the HAVING was joined here.
            return groupKey(join.getLeft(), from, field);
        }
        if (!(rows instanceof Aggregate aggregate)) {
            return -1;
        }
        RelNode input = aggregate.getInput();
        int column = hasColumnsOf(from, input) ? field : -1;
        if (input instanceof Project project && beginsWith(from, project.getInput())) {
            column = project.getProjects().indexOf(Rels.column(project.getInput(), field));
        }
        return column < 0 ? -1 : aggregate.getGroupSet().indexOf(column);
    }

    private static boolean hasColumnsOf(RelDataType from, RelNode rows) {
        return from.getFieldNames().equals(rows.getRowType().getFieldNames());
    }

    /** Subqueries in the aggregates' arguments have added their columns at the end. */
    private static boolean beginsWith(RelDataType from, RelNode rows) {
        return Collections.indexOfSubList(rows.getRowType().getFieldNames(), from.getFieldNames()) == 0;
    }
}
