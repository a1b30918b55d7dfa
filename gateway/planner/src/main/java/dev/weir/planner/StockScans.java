package dev.weir.planner;

import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.PlanInputs;
import dev.weir.planner.graph.Rels;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.abilities.source.FilterPushDownSpec;
import org.apache.flink.table.planner.plan.abilities.source.LimitPushDownSpec;
import org.apache.flink.table.planner.plan.abilities.source.PartitionPushDownSpec;
import org.apache.flink.table.planner.plan.abilities.source.SourceAbilitySpec;
import org.apache.flink.table.planner.plan.abilities.source.WatermarkPushDownSpec;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.InputProperty;
import org.apache.flink.table.planner.plan.nodes.exec.spec.DynamicTableSourceSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTableSourceScan;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWatermarkAssigner;

/** Fits the scans in a plan that 0.1.0 stored for Flink's own connectors to Weir's readers. */
final class StockScans {
    private static final Set<Class<?>> HINTS =
            Set.of(FilterPushDownSpec.class, LimitPushDownSpec.class, PartitionPushDownSpec.class);

    private StockScans() {}

    /** Gives the plan's root, which may be another node than before. */
    static ExecNode<?> adapt(PlannerBase planner, ExecNode<?> root) {
        Map<StreamExecTableSourceScan, List<Map<String, String>>> pruned = new HashMap<>();
        PlanInputs.scans(root).forEach(scan -> dropHints(scan).ifPresent(partitions -> pruned.put(scan, partitions)));
        Map<ExecNode<?>, ExecNode<?>> replaced = new HashMap<>();
        for (ExecNode<?> node : Nodes.upstream(root)) {
            List<ExecNode<?>> inputs = Nodes.inputs(node);
            if (inputs.stream().anyMatch(replaced::containsKey)) {
                Nodes.connect(
                        node,
                        inputs.stream()
                                .<ExecNode<?>>map(input -> replaced.getOrDefault(input, input))
                                .toList());
            }
            if (node instanceof StreamExecWatermarkAssigner) {
                replaced.put(node, pushWatermarkDown(planner, node));
            }
        }
        // Last, since a scan's source is made only once, from the abilities that it has by then.
        pruned.forEach((scan, partitions) ->
                new PlanInputs(planner).weirSource(scan).orElseThrow().keepOnly(partitions));
        return replaced.getOrDefault(root, root);
    }

    /**
     * Flink's file source was told of filters and limits that the plan applies as well.
     *
     * @return the partitions that it was told to read instead of a filter, if any
     */
    private static Optional<List<Map<String, String>>> dropHints(StreamExecTableSourceScan scan) {
        DynamicTableSourceSpec spec = scan.getTableSourceSpec();
        if (!"filesystem"
                .equals(spec.getContextResolvedTable().getTable().getOptions().get("connector"))) {
            return Optional.empty();
        }
        Optional<List<Map<String, String>>> partitions = abilities(spec)
                .filter(PartitionPushDownSpec.class::isInstance)
                .map(ability -> ((PartitionPushDownSpec) ability).getPartitions())
                .findFirst();
        NodeFields.SOURCE_ABILITIES.set(
                spec,
                abilities(spec)
                        .filter(ability -> !HINTS.contains(ability.getClass()))
                        .toList());
        return partitions;
    }

    /** Has the scan make the watermarks, and gives what stands in for the assigner. */
    private static ExecNode<?> pushWatermarkDown(PlannerBase planner, ExecNode<?> assigner) {
        ExecNode<?> input = Nodes.input(assigner);
        boolean computes = input instanceof StreamExecCalc;
        var scan = (StreamExecTableSourceScan) (computes ? Nodes.input(input) : input);
        Calc columns = computes ? Calc.of(input) : Calc.identity(planner.getTypeFactory(), Nodes.rowType(scan));
        RexNode watermark = Rels.inline(NodeFields.WATERMARK_EXPR.of(assigner), columns.projection());
        RexNode time = columns.projection().get(NodeFields.ROWTIME_FIELD_INDEX.of(assigner));
        var pushed = new WatermarkPushDownSpec(watermark, time, -1, Nodes.rowType(scan), null);
        DynamicTableSourceSpec spec = scan.getTableSourceSpec();
        NodeFields.SOURCE_ABILITIES.set(
                spec, Stream.concat(abilities(spec), Stream.of(pushed)).toList());
        // The nodes that follow look for a time attribute, which only the assigner's type has.
        var calc = new StreamExecCalc(
                planner.getTableConfig(),
                columns.projection(),
                columns.condition(),
                InputProperty.DEFAULT,
                Nodes.rowType(assigner),
                input.getDescription());
        return Nodes.connect(calc, scan);
    }

    private static Stream<SourceAbilitySpec> abilities(DynamicTableSourceSpec spec) {
        return Stream.ofNullable(spec.getSourceAbilities()).flatMap(List::stream);
    }
}
