package dev.weir.planner;

import dev.weir.planner.graph.Rels;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.planner.operations.PlannerQueryOperation;

/** A query apart from its outermost {@code ORDER BY}, which streaming Flink can't do and PostgreSQL can. */
record Presentation(QueryOperation rows, ResultShape.Order order) {
    static Presentation unordered(QueryOperation query) {
        int width = query.getResolvedSchema().getColumnCount();
        return new Presentation(query, new ResultShape.Order(width, List.of(), 0, -1));
    }

    /** A table has no order, so an {@code ORDER BY} matters only where it picks rows. */
    static Presentation ofTable(QueryOperation query) {
        RelNode top = treeOf(query);
        if (!(belowSelectList(top) instanceof Sort sort) || sort.fetch != null || sort.offset != null) {
            return unordered(query);
        }
        RelNode rows = top == sort ? sort.getInput() : top.copy(top.getTraitSet(), List.of(sort.getInput()));
        return unordered(new PlannerQueryOperation(rows, query::asSerializableString));
    }

    static Presentation of(QueryOperation query) {
        RelNode top = treeOf(query);
        if (!(belowSelectList(top) instanceof Sort sort)
                || (top instanceof Project project && project.containsOver())) {
            return unordered(query);
        }
        List<RexNode> columns =
                new ArrayList<>(top instanceof Project project ? project.getProjects() : Rels.columns(sort));
        List<String> names = new ArrayList<>(top.getRowType().getFieldNames());
        int visible = columns.size();
        List<ResultShape.SortKey> keys = new ArrayList<>();
        for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
            RexNode column = RexInputRef.of(key.getFieldIndex(), sort.getRowType());
            if (!columns.contains(column)) {
                columns.add(column);
                names.add("weir_order");
            }
            boolean nullsFirst = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
            keys.add(new ResultShape.SortKey(columns.indexOf(column), key.direction.isDescending(), nullsFirst));
        }
        // With a LIMIT, Flink can pick the rows, and PostgreSQL only has to put them in order.
        boolean limited = sort.fetch != null;
        RelNode rows = LogicalProject.create(
                limited ? sort : sort.getInput(), List.of(), columns, SqlValidatorUtil.uniquify(names, true));
        long offset = limited || sort.offset == null ? 0 : RexLiteral.intValue(sort.offset);
        return new Presentation(
                new PlannerQueryOperation(rows, query::asSerializableString),
                new ResultShape.Order(visible, keys, offset, -1));
    }

    private static RelNode treeOf(QueryOperation query) {
        return ((PlannerQueryOperation) query).getCalciteTree();
    }

    private static RelNode belowSelectList(RelNode top) {
        return top instanceof Project ? top.getInput(0) : top;
    }
}
