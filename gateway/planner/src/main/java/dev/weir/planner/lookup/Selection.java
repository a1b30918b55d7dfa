package dev.weir.planner.lookup;

import dev.weir.planner.graph.Rels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.jspecify.annotations.Nullable;

/** A run of projections and filters, as expressions over the node beneath it. */
record Selection(RelNode input, List<RexNode> columns, List<RexNode> conditions) {
    /** The run goes through the mark that {@code FOR SYSTEM_TIME AS OF} leaves, which changes no row. */
    static Selection of(RelNode node) {
        if (node instanceof Filter filter) {
            Selection below = of(filter.getInput());
            List<RexNode> conditions = new ArrayList<>(below.conditions);
            conditions.addAll(Rels.inline(RelOptUtil.conjunctions(filter.getCondition()), below.columns));
            return new Selection(below.input, below.columns, conditions);
        }
        if (node instanceof Project project && project.getProjects().stream().allMatch(Selection::isRepeatable)) {
            Selection below = of(project.getInput());
            return new Selection(below.input, Rels.inline(project.getProjects(), below.columns), below.conditions);
        }
        return Scans.isLookup(node) ? of(node.getInput(0)) : new Selection(node, references(node, 0), List.of());
    }

    /** Whether it means the same if it is written twice, as {@code RAND()} does not. */
    private static boolean isRepeatable(RexNode column) {
        return RexUtil.isDeterministic(column) || FlinkTypeFactory.isProctimeIndicatorType(column.getType());
    }

    /** The node's columns, as they are numbered after {@code offset} others. */
    static List<RexNode> references(RelNode node, int offset) {
        return node.getRowType().getFieldList().stream()
                .<RexNode>map(field -> new RexInputRef(offset + field.getIndex(), field.getType()))
                .toList();
    }

    /** @param names null for a column whose name does not matter */
    RelNode build(List<? extends @Nullable String> names) {
        RelNode rows = conditions.isEmpty()
                ? input
                : LogicalFilter.create(
                        input, RexUtil.composeConjunction(input.getCluster().getRexBuilder(), conditions));
        List<@Nullable String> padded = new ArrayList<>(names);
        padded.addAll(Collections.nCopies(columns.size() - names.size(), null));
        return LogicalProject.create(rows, List.of(), columns, padded, Set.of());
    }
}
