package dev.weir.planner.rule;

import dev.weir.planner.analyze.EventTimeNodes;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.planner.plan.logical.TimeAttributeWindowingStrategy;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.RowType;

/** Where a stock {@code SESSION} has measured its gaps between instants, names its windows by the wall clock. */
record SessionBoundsRule(RewriteContext context) implements Rule {
    @Override
    public boolean matches(ExecNode<?> stock) {
        return EventTimeNodes.assignsSessions(stock) && measuresInstants(stock);
    }

    @Override
    public Rewritten apply(ExecNode<?> stock, Inputs inputs) {
        ExecNode<?> node = inputs.keepNode().node();
        RowType columns = Nodes.rowType(node);
        int start = Nodes.width(Nodes.input(node));
        var instant = new LocalZonedTimestampType(false, 3);
        List<RowType.RowField> measured = new ArrayList<>(columns.getFields());
        List<RexNode> projection =
                new ArrayList<>(Calc.identity(context.types(), columns).projection());
        for (int bound : List.of(start, start + 1)) {
            measured.set(bound, new RowType.RowField(columns.getFieldNames().get(bound), instant));
            RexNode given = Calc.reference(context.types(), new RowType(measured), bound);
            projection.set(bound, context.rex().makeCast(projection.get(bound).getType(), given));
        }
        Nodes.setRowType(node, new RowType(measured));
        return Rewritten.untraced(
                new Calcs(context).unguarded(new Calc(projection, null, columns), node, "Calc(wall clock)"));
    }

    private static boolean measuresInstants(ExecNode<?> sessions) {
        TimeAttributeWindowingStrategy windowing = EventTimeNodes.windowing(sessions);
        return !Nodes.rowType(sessions)
                .getTypeAt(windowing.getTimeAttributeIndex())
                .is(windowing.getTimeAttributeType().getTypeRoot());
    }
}
