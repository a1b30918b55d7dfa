package dev.weir.planner.rule;

import dev.weir.engine.time.Firing;
import dev.weir.planner.analyze.EventTimeNodes;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.PlanInputs;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExchange;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTableSourceScan;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWatermarkAssigner;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** What the rules need to know about the stock plan, noted before they start to change it. */
public final class PlanTraits {
    private final Map<ExecNode<?>, Integer> consumers = new HashMap<>();
    private final Set<ExecNode<?>> traced = new HashSet<>();
    private final Set<ExecNode<?>> firstToJudge = new HashSet<>();
    private final Map<ExecNode<?>, String> soleSources = new HashMap<>();
    private final boolean oneClock;
    private final Set<ExecNode<?>> normalized;
    private final boolean clockDriven;
    private final boolean stockState;

    public PlanTraits(ExecNode<?> root, PlanInputs inputs, boolean live, Firing firing) {
        List<ExecNode<?>> nodes = Nodes.upstream(root);
        for (ExecNode<?> node : nodes) {
            Nodes.inputs(node).forEach(input -> consumers.merge(input, 1, Integer::sum));
            var streams = inputs.scannedStreams(node);
            soleSources.put(node, streams.size() == 1 ? streams.get(0).name().toString() : "");
            if (EventTimeNodes.judgesLateness(node)) {
                Nodes.inputs(node).forEach(this::trace);
                if (Nodes.upstream(node).stream()
                                .filter(EventTimeNodes::judgesLateness)
                                .count()
                        == 1) {
                    firstToJudge.add(node);
                }
            }
        }
        oneClock = nodes.stream().filter(PlanTraits::makesWatermarks).count() <= 1;
        normalized = PlanInputs.scans(root)
                .filter(scan -> PlanInputs.isNormalized(scan, nodes))
                .collect(Collectors.toSet());
        clockDriven = firing.earlyEveryMillis() > 0 || nodes.stream().anyMatch(PlanTraits::keepsProcessingTime);
        stockState = nodes.stream().anyMatch(node -> isStateful(node) && !isReplaced(node, live));
    }

    boolean hasOneConsumer(ExecNode<?> node) {
        return consumers.getOrDefault(node, 1) == 1;
    }

    /** Whether the node's rows go on to an operator that may find them too late. */
    boolean wantsTrace(ExecNode<?> node) {
        return traced.contains(node);
    }

    boolean seesRowsAsTheyCome(ExecNode<?> node) {
        return firstToJudge.contains(node);
    }

    /** The stream that all of the node's rows come from, or empty. */
    String soleSource(ExecNode<?> node) {
        return soleSources.getOrDefault(node, "");
    }

    boolean hasOneClock() {
        return oneClock;
    }

    boolean isNormalized(ExecNode<?> scan) {
        return normalized.contains(scan);
    }

    boolean isClockDriven() {
        return clockDriven;
    }

    public boolean usesStockState() {
        return stockState;
    }

    private void trace(ExecNode<?> node) {
        if (traced.add(node) && (node instanceof StreamExecExchange || Traces.passesThrough(node))) {
            Nodes.inputs(node).forEach(this::trace);
        }
    }

    static boolean makesWatermarks(ExecNode<?> node) {
        return node instanceof StreamExecWatermarkAssigner
                || (node instanceof StreamExecTableSourceScan scan
                        && PlanInputs.watermark(scan).isPresent());
    }

    private static boolean keepsProcessingTime(ExecNode<?> node) {
        return isStateful(node)
                && Nodes.inputs(node).stream()
                        .flatMap(input -> Nodes.rowType(input).getChildren().stream())
                        .anyMatch(LogicalTypeChecks::isProctimeAttribute);
    }

    /** Every stateful operator is keyed, and so comes after a shuffle. */
    private static boolean isStateful(ExecNode<?> node) {
        return Nodes.inputs(node).stream().anyMatch(StreamExecExchange.class::isInstance);
    }

    static boolean isReplaced(ExecNode<?> node, boolean live) {
        return Aggregation.of(node)
                .filter(aggregation -> aggregation.isWindowed() || !live)
                .isPresent();
    }
}
