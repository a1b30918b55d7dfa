package dev.weir.planner.graph;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A run of projections and filters, as expressions over the node beneath it. */
public record Select(RelNode input, List<RexNode> columns, List<RexNode> conditions) {
    /** @param inRun tells the projections and filters that belong to it, and any node that changes no row */
    public static Select of(RelNode rows, Predicate<RelNode> inRun) {
        if (!inRun.test(rows)) {
            return new Select(rows, Rels.columns(rows), List.of());
        }
        Select beneath = of(rows.getInput(0), inRun);
        if (rows instanceof Project project) {
            return new Select(beneath.input, Rels.inline(project.getProjects(), beneath.columns), beneath.conditions);
        }
        return rows instanceof Filter filter
                ? beneath.where(Rels.inline(RelOptUtil.conjunctions(filter.getCondition()), beneath.columns))
                : beneath;
    }

    public Select where(List<RexNode> more) {
        return new Select(input, columns, Rels.concat(conditions, more));
    }

    /** @param names of the first columns; those of the others do not matter */
    public RelNode build(List<String> names) {
        List<@Nullable String> padded = new ArrayList<>(names);
        padded.addAll(Collections.nCopies(columns.size() - names.size(), null));
        return LogicalProject.create(Rels.filter(input, conditions), List.of(), columns, padded, Set.of());
    }
}
