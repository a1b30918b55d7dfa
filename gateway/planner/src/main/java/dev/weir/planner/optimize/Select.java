package dev.weir.planner.optimize;

import dev.weir.planner.graph.Rels;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/** The projections and filters at the top of a subquery that depend on the outer row, as expressions over their input. */
record Select(RelNode input, List<RexNode> columns, List<RexNode> conditions) {
    static Select of(RelNode rows, OuterRow row) {
        if (rows instanceof Project project && !project.containsOver() && row.isReadBy(rows)) {
            Select beneath = of(project.getInput(), row);
            return new Select(beneath.input, Rels.inline(project.getProjects(), beneath.columns), beneath.conditions);
        }
        if (rows instanceof Filter filter && row.isReadBy(rows)) {
            Select beneath = of(filter.getInput(), row);
            return beneath.where(Rels.inline(RelOptUtil.conjunctions(filter.getCondition()), beneath.columns));
        }
        return new Select(rows, Rels.columns(rows), List.of());
    }

    Select where(List<RexNode> more) {
        return new Select(input, columns, Rels.concat(conditions, more));
    }
}
