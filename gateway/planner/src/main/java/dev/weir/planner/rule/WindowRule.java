package dev.weir.planner.rule;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.operator.window.WindowSpec;
import dev.weir.engine.time.Firing;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.Nodes;
import java.util.List;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;

/** Replaces a stock window aggregate, or a plain one over input that ends, by Weir's window operator. */
record WindowRule(RewriteContext context) implements Rule {
    static final List<RowType.RowField> PANE_COLUMNS = List.of(
            new RowType.RowField("pane_index", new IntType(false)),
            new RowType.RowField("pane_timing", new VarCharType(false, VarCharType.MAX_LENGTH)));

    @Override
    public boolean matches(ExecNode<?> stock) {
        return PlanTraits.isReplaced(stock, context.live());
    }

    @Override
    public Rewritten apply(ExecNode<?> stock, Inputs inputs) {
        Rewritten input = inputs.rows().get(0);
        var shuffles = new Shuffles(context);
        Aggregation aggregation = Aggregation.of(stock).orElseThrow();
        ExecNode<?> rows = input.node();
        if (context.facts().of(Nodes.input(stock)).changes()) {
            if (aggregation.isWindowed()) {
                throw new WeirException(
                                ErrorCode.NOT_SUPPORTED, "A window can't take rows that are updated or deleted.")
                        .withHint("To deduplicate before a window, keep the first row rather than the last.");
            }
            rows = shuffles.netted(rows);
        }
        Firing firing = aggregation.isWindowed() ? context.firing() : Firing.ON_TIME;
        RowType output = firing.panes() == Firing.Panes.LATEST
                ? Nodes.rowType(stock)
                : Nodes.append(Nodes.rowType(stock), PANE_COLUMNS);
        var node = new WindowAggregateNode(
                aggregation,
                context.config(),
                firing,
                new WindowSpec.Accounting(
                        input.traced(), context.plan().seesRowsAsTheyCome(stock), context.setsBadRowsAside()),
                output,
                "Weir" + stock.getDescription());
        // With one subtask there is nowhere to shuffle to, and the operator can share its input's thread.
        boolean alone = context.planner().getExecEnv().getParallelism() == 1;
        return Rewritten.untraced(Nodes.connect(node, alone ? rows : shuffles.like(Nodes.input(stock), rows)));
    }
}
