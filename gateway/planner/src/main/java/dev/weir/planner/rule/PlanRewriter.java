package dev.weir.planner.rule;

import dev.weir.engine.time.WatermarkDelay;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.Ranks;
import dev.weir.planner.graph.WeirNode;
import dev.weir.planner.rule.EventTimeNodes.Deadline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTableSourceScan;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;

/** Walks Flink's finished plan from the readers up, and hands each node to the rule that matches it. */
final class PlanRewriter {
    private final RewriteContext context;
    private final PlanTraits plan;
    private final CalcRule calcs;
    private final ScanRule scans;
    private final TraceRule traces;
    private final Map<ExecNode<?>, Rewritten> rewritten = new HashMap<>();

    PlanRewriter(RewriteContext context, PlanTraits plan) {
        this.context = context;
        this.plan = plan;
        this.calcs = new CalcRule(context);
        this.scans = new ScanRule(context, calcs, plan);
        this.traces = new TraceRule(context, calcs);
    }

    ExecNode<?> rewrite(ExecNode<?> root) {
        return traces.drop(rows(root));
    }

    private Rewritten rows(ExecNode<?> stock) {
        Rewritten known = rewritten.get(stock);
        if (known == null) {
            known = apply(stock);
            context.ids().note(stock, known.node());
            rewritten.put(stock, known);
        }
        return known;
    }

    private Rewritten apply(ExecNode<?> stock) {
        if (stock instanceof StreamExecTableSourceScan scan) {
            return scans.apply(scan, null, plan.wantsTrace(stock));
        }
        if (stock instanceof StreamExecCalc) {
            return calc(stock);
        }
        List<Rewritten> inputs = Nodes.inputs(stock).stream()
                .map(Shuffles::before)
                .map(this::rows)
                .toList();
        if (PlanTraits.isReplaced(stock, context)) {
            return Rewritten.untraced(new WindowRule(context, plan).apply(stock, inputs.get(0)));
        }
        if (stock instanceof StreamExecWindowJoin) {
            return Rewritten.untraced(new WindowJoinRule(context, plan).apply(stock, admitted(stock, inputs)));
        }
        if (IntervalJoinRule.matches(stock)) {
            return Rewritten.untraced(new IntervalJoinRule(context, plan).apply(stock, shuffled(stock, inputs)));
        }
        var guards = new GuardRule(context, plan, stock);
        return guards.after(kept(stock, inputs));
    }

    /** A node that stays Flink's own. */
    private Rewritten kept(ExecNode<?> stock, List<Rewritten> inputs) {
        if (plan.wantsTrace(stock)
                && TraceRule.passesThrough(stock)
                && inputs.stream().anyMatch(Rewritten::traced)) {
            return traces.carry(stock, inputs);
        }
        ExecNode<?> node = Nodes.connect(new ExactSumRule(context).apply(stock), shuffled(stock, inputs));

        return Rewritten.untraced(
                new SessionBoundsRule(context).apply(new RankOffsetRule(context).apply(OverRule.apply(node))));
    }

    private Rewritten calc(ExecNode<?> stock) {
        ExecNode<?> stockInput = Nodes.input(stock);
        Calc calc = Calc.of(stock);
        if (stockInput instanceof StreamExecTableSourceScan scan
                && plan.hasOneConsumer(stockInput)
                && !CalcRule.readsWatermark(calc)) {
            Rewritten read = scans.apply(scan, stock, plan.wantsTrace(stock));
            context.ids().note(scan, read.node());
            return read;
        }
        Rewritten input = rows(Shuffles.before(stockInput));
        boolean traced = input.traced() && plan.wantsTrace(stock);
        if (traced) {
            calc = calc.plus(traces.reference(input), Rewritten.TRACE);
        }
        Rewritten shuffled = new Rewritten(new Shuffles(context).like(stockInput, input.node()), input.traced());
        return new Rewritten(calcs.guard(calc, shuffled, null, stock.getDescription(), plan.soleSource(stock)), traced);
    }

    private List<ExecNode<?>> admitted(ExecNode<?> stock, List<Rewritten> inputs) {
        List<Deadline> deadlines = EventTimeNodes.deadlines(stock);
        return deadlines.isEmpty() || areAllOnTime(stock, deadlines)
                ? inputs.stream().<ExecNode<?>>map(traces::drop).toList()
                : new GateRule(context, plan).apply(stock, inputs, deadlines);
    }

    private List<ExecNode<?>> shuffled(ExecNode<?> stock, List<Rewritten> inputs) {
        List<ExecNode<?>> admitted = admitted(stock, inputs);
        List<ExecNode<?>> stockInputs = Nodes.inputs(stock);
        return IntStream.range(0, inputs.size())
                .<ExecNode<?>>mapToObj(i -> new Shuffles(context)
                        .withEqualKeys(
                                stockInputs.get(i),
                                // Rows one gap apart share a session, so the stock operator must wait a moment longer.
                                EventTimeNodes.assignsSessions(stock)
                                        ? delayWatermarks(admitted.get(i), 0)
                                        : admitted.get(i),
                                Ranks.orderOf(stock)))
                .toList();
    }

    /**
     * A window's results come before the watermark that closed it. So none is late, unless a zone blurs that moment, a
     * session waits past it, or a live input that was idle comes back.
     */
    private boolean areAllOnTime(ExecNode<?> stock, List<Deadline> deadlines) {
        return !context.live()
                && deadlines.stream().allMatch(Deadline::isZonelessWindowEnd)
                && Nodes.inputs(stock).stream().allMatch(PlanRewriter::holdsFixedWindowResults);
    }

    private static boolean holdsFixedWindowResults(ExecNode<?> stockInput) {
        return Aggregation.of(ResultPath.to(Shuffles.before(stockInput)).origin())
                .filter(aggregation ->
                        aggregation.isWindowed() && !aggregation.declared().merges())
                .isPresent();
    }

    private static ExecNode<?> delayWatermarks(ExecNode<?> input, long holdBack) {
        return WeirNode.chained(
                "WatermarkDelay", Nodes.rowType(input), input, planner -> new WatermarkDelay<>(holdBack));
    }
}
