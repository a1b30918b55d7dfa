package dev.weir.planner.rule;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;

/** Hands each node of Flink's finished plan to the first rule that matches it. A node that none matches stays Flink's. */
final class PlanRewriter {
    private final RewriteContext context;
    private final List<Rule> rules;
    private final Map<ExecNode<?>, Rewritten> rewritten = new HashMap<>();

    PlanRewriter(RewriteContext context) {
        this.context = context;
        rules = List.of(
                new ScanRule(context),
                new CalcRule(context),
                new WindowRule(context),
                new WindowJoinRule(context),
                new IntervalJoinRule(context),
                new GroupAggregateRule(context),
                new OverRule(context),
                new RankOffsetRule(context),
                new SessionBoundsRule(context),
                new GuardRule(context));
    }

    ExecNode<?> rewrite(ExecNode<?> root) {
        return new Traces(context).drop(rows(root));
    }

    /** A node that several others read is rewritten once. */
    private Rewritten rows(ExecNode<?> stock) {
        Rewritten known = rewritten.get(stock);
        if (known == null) {
            var inputs = new Inputs(context, stock, this::rows);
            known = rules.stream()
                    .filter(rule -> rule.matches(stock))
                    .findFirst()
                    .map(rule -> rule.apply(stock, inputs))
                    .orElseGet(inputs::keepNode);
            context.ids().note(stock, known.node());
            rewritten.put(stock, known);
        }
        return known;
    }
}
