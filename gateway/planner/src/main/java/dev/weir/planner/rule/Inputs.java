package dev.weir.planner.rule;

import dev.weir.engine.time.WatermarkDelay;
import dev.weir.planner.analyze.EventTimeNodes;
import dev.weir.planner.analyze.EventTimeNodes.Deadline;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.Ranks;
import dev.weir.planner.graph.WeirNode;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecRank;

/** The rewritten inputs of one stock node, in the forms that rules need. */
record Inputs(RewriteContext context, ExecNode<?> stock, Function<ExecNode<?>, Rewritten> rewriter) {
    /** Before any shuffle, with their late rows and any trace. */
    List<Rewritten> rows() {
        return Nodes.inputs(stock).stream().map(Shuffles::before).map(rewriter).toList();
    }

    /** Before any shuffle, and without traces. The rows that the node would drop as late have gone to the ledger. */
    List<ExecNode<?>> onTime() {
        List<Deadline> deadlines = EventTimeNodes.deadlines(stock);
        return deadlines.isEmpty() || areAllOnTime(deadlines)
                ? rows().stream().<ExecNode<?>>map(new Traces(context)::drop).toList()
                : new Gates(context).apply(stock, rows(), deadlines);
    }

    /** As {@link #onTime}, and shuffled as the node expects. */
    List<ExecNode<?>> shuffled() {
        List<ExecNode<?>> onTime = onTime();
        return IntStream.range(0, onTime.size())
                .<ExecNode<?>>mapToObj(i -> new Shuffles(context)
                        .withEqualKeys(
                                asShuffle(Nodes.inputs(stock).get(i)),
                                delayedForSessions(onTime.get(i)),
                                Ranks.orderOf(stock)))
                .toList();
    }

    /**
     * Flink puts no shuffle after a LIMIT, whose rows are in one task already. But the operators that keep rows count on
     * one to copy them, since those before it reuse their objects.
     */
    private ExecNode<?> asShuffle(ExecNode<?> stockInput) {
        return !Traces.passesThrough(stock) && ResultPath.to(stockInput).origin() instanceof StreamExecRank
                ? Nodes.exchange(context.config(), new int[0], stockInput)
                : stockInput;
    }

    /** The stock node itself over these inputs, carrying their trace on if that is wanted. */
    Rewritten keepNode() {
        return context.plan().wantsTrace(stock)
                        && Traces.passesThrough(stock)
                        && rows().stream().anyMatch(Rewritten::traced)
                ? new Traces(context).carry(stock, rows())
                : Rewritten.untraced(Nodes.connect(stock, shuffled()));
    }

    /**
     * A window's results come before the watermark that closed it. So none is late, unless a zone blurs that moment, a
     * session waits past it, or a live input that was idle comes back.
     */
    private boolean areAllOnTime(List<Deadline> deadlines) {
        return !context.live()
                && deadlines.stream().allMatch(Deadline::isZonelessWindowEnd)
                && Nodes.inputs(stock).stream().allMatch(Inputs::holdsFixedWindowResults);
    }

    private static boolean holdsFixedWindowResults(ExecNode<?> stockInput) {
        return Aggregation.of(ResultPath.to(Shuffles.before(stockInput)).origin())
                .filter(aggregation ->
                        aggregation.isWindowed() && !aggregation.declared().merges())
                .isPresent();
    }

    /** Rows one gap apart share a session, so the stock operator must wait a moment longer. */
    private ExecNode<?> delayedForSessions(ExecNode<?> input) {
        return EventTimeNodes.assignsSessions(stock)
                ? WeirNode.chained("WatermarkDelay", Nodes.rowType(input), input, planner -> new WatermarkDelay<>())
                : input;
    }
}
