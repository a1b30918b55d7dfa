package dev.weir.planner.rule;

import dev.weir.engine.operator.calc.AppendEveryFiring;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.Ranks;
import dev.weir.planner.graph.WeirNode;
import dev.weir.planner.key.AddedColumn;
import dev.weir.planner.key.KeyPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.operators.StreamFlatMap;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Rewrites a plan, and gives its last stretch what only the result needs: deletes by key, and Weir's own columns. */
public record ResultRewriter(RewriteContext context, ExecNode<?> root) {

    /** The columns that {@link #apply} adds after the query's own. */
    public List<RowType.RowField> addedColumns(@Nullable AddedColumn keyColumn) {
        List<RowType.RowField> added = new ArrayList<>(keyColumn == null ? List.of() : List.of(keyColumn.field()));
        if (context.firing().hasPanes()) {
            added.addAll(WindowRule.PANE_COLUMNS);
        }
        return added;
    }

    public boolean correctsInPlace() {
        return context.firing().correctsInPlace();
    }

    public ExecNode<?> apply(@Nullable AddedColumn keyColumn) {
        var rewriter = new PlanRewriter(context);
        List<RowType.RowField> added = addedColumns(keyColumn);
        if (added.isEmpty() && !correctsInPlace()) {
            return rewriter.rewrite(root);
        }
        ResultPath path = ResultPath.to(root);
        ExecNode<?> origin = path.origin();
        List<Integer> carried = new ArrayList<>(keyColumn == null ? List.of() : List.of(provide(keyColumn, origin)));
        ExecNode<?> rows = rewriter.rewrite(origin);
        IntStream.range(Nodes.width(origin), Nodes.width(rows)).forEach(carried::add);
        for (ExecNode<?> stock : path.calcs()) {
            Calc calc = Calc.of(stock);
            Set<Integer> key = context.facts().of(stock).steadyColumns();
            for (int i = 0; i < added.size(); i++) {
                int place = calc.projection().size();
                var field = new RowType.RowField(
                        "$" + added.get(i).getName(), added.get(i).getType());
                calc = calc.plus(Calc.reference(context.types(), Nodes.rowType(rows), carried.set(i, place)), field);
                key.add(place);
            }
            rows = new Calcs(context)
                    .guard(
                            calc,
                            Rewritten.untraced(rows),
                            correctsInPlace() ? key : null,
                            stock.getDescription(),
                            context.plan().soleSource(stock));
        }
        return rows;
    }

    public ExecNode<?> netted(ExecNode<?> changelog) {
        return new Shuffles(context).netted(changelog);
    }

    public static ExecNode<?> appendingEveryFiring(ExecNode<?> rows) {
        return WeirNode.chained(
                "AppendEveryFiring",
                Nodes.rowType(rows),
                rows,
                planner -> new StreamFlatMap<>(new AppendEveryFiring()));
    }

    /** Has the origin put the column out, and tells where. */
    private int provide(AddedColumn column, ExecNode<?> origin) {
        if (column == AddedColumn.GROUPING_ID) {
            return groupingIdColumn(origin);
        }
        if (column == AddedColumn.RANK) {
            Ranks.number(origin);
        } else {
            SessionStart.addTo(origin, column.field());
        }
        return Nodes.width(origin) - 1;
    }

    private int groupingIdColumn(ExecNode<?> origin) {
        return key(origin).stream()
                .filter(KeyPart::isGroupingId)
                .findFirst()
                .orElseThrow()
                .spellings()
                .get(0)
                .get(0);
    }

    private List<KeyPart> key(ExecNode<?> node) {
        return Objects.requireNonNullElse(context.facts().of(node).key(), List.of());
    }
}
