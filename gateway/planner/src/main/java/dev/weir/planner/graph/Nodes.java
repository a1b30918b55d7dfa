package dev.weir.planner.graph;

import dev.weir.planner.flink.NodeFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.planner.plan.nodes.exec.ExecEdge;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.InputProperty;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExchange;
import org.apache.flink.table.types.logical.RowType;

/** Reads and connects the nodes of Flink's execution plan. */
public final class Nodes {
    private Nodes() {}

    public static RowType rowType(ExecNode<?> node) {
        return (RowType) node.getOutputType();
    }

    public static void setRowType(ExecNode<?> node, RowType type) {
        NodeFields.OUTPUT_TYPE.set(node, type);
    }

    /** Sends rows that agree in the given columns to one subtask. */
    public static ExecNode<?> exchange(ReadableConfig config, int[] keys, ExecNode<?> rows) {
        InputProperty byKeys = InputProperty.builder()
                .requiredDistribution(
                        keys.length == 0 ? InputProperty.SINGLETON_DISTRIBUTION : InputProperty.hashDistribution(keys))
                .build();
        String names =
                IntStream.of(keys).mapToObj(rowType(rows).getFieldNames()::get).collect(Collectors.joining(", "));
        return connect(
                new StreamExecExchange(config, byKeys, rowType(rows), "Exchange(distribution=[hash[" + names + "]])"),
                rows);
    }

    public static int width(ExecNode<?> node) {
        return rowType(node).getFieldCount();
    }

    public static ExecNode<?> input(ExecNode<?> node) {
        return inputs(node).get(0);
    }

    public static List<ExecNode<?>> inputs(ExecNode<?> node) {
        return node.getInputEdges().stream()
                .<ExecNode<?>>map(ExecEdge::getSource)
                .toList();
    }

    public static ExecNode<?> connect(ExecNode<?> node, ExecNode<?>... inputs) {
        return connect(node, Arrays.asList(inputs));
    }

    public static ExecNode<?> connect(ExecNode<?> node, List<ExecNode<?>> inputs) {
        node.setInputEdges(inputs.stream()
                .map(input -> ExecEdge.builder().source(input).target(node).build())
                .toList());
        return node;
    }

    /** The node and all that feed it, each once, inputs first. */
    public static List<ExecNode<?>> upstream(ExecNode<?> node) {
        Set<ExecNode<?>> found = new LinkedHashSet<>();
        collect(node, found);
        return new ArrayList<>(found);
    }

    private static void collect(ExecNode<?> node, Set<ExecNode<?>> found) {
        if (!found.contains(node)) {
            inputs(node).forEach(input -> collect(input, found));
            found.add(node);
        }
    }

    public static RowType append(RowType type, List<RowType.RowField> fields) {
        List<RowType.RowField> all = new ArrayList<>(type.getFields());
        all.addAll(fields);
        return new RowType(type.isNullable(), all);
    }
}
