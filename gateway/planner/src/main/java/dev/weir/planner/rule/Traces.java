package dev.weir.planner.rule;

import dev.weir.planner.analyze.EventTimeNodes;
import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.InputProperty;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCorrelate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExpand;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLookupJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecUnion;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowTableFunction;
import org.apache.flink.table.types.logical.RowType;

/** Carries the trace column through the stateless stock operators between a reader and a window. */
record Traces(RewriteContext context) {

    static boolean passesThrough(ExecNode<?> node) {
        return node instanceof StreamExecCalc
                || node instanceof StreamExecExpand
                || node instanceof StreamExecUnion
                || node instanceof StreamExecCorrelate
                || (node instanceof StreamExecLookupJoin && !NodeFields.UPSERT_MATERIALIZE.of(node))
                || (node instanceof StreamExecWindowTableFunction && !EventTimeNodes.assignsSessions(node));
    }

    ExecNode<?> drop(Rewritten rows) {
        if (!rows.traced()) {
            return rows.node();
        }
        var calc = Calc.selecting(context.types(), Nodes.rowType(rows.node()), IntStream.range(0, rows.traceColumn()));
        return new Calcs(context).unguarded(calc, rows.node(), "DropTrace");
    }

    RexNode reference(Rewritten rows) {
        return Calc.reference(context.types(), Nodes.rowType(rows.node()), rows.traceColumn());
    }

    /** The node, remade over inputs of which at least one is traced. */
    Rewritten carry(ExecNode<?> node, List<Rewritten> inputs) {
        RowType traced = Nodes.append(Nodes.rowType(node), List.of(Rewritten.TRACE));
        if (node instanceof StreamExecUnion) {
            var union = new StreamExecUnion(context.config(), node.getInputProperties(), traced, node.getDescription());
            return new Rewritten(
                    Nodes.connect(
                            union,
                            inputs.stream().<ExecNode<?>>map(this::padded).toList()),
                    true);
        }
        Rewritten input = inputs.get(0);
        if (node instanceof StreamExecExpand) {
            List<List<RexNode>> projects = NodeFields.PROJECTS.of(node).stream()
                    .map(row -> Stream.concat(row.stream(), Stream.of(reference(input)))
                            .toList())
                    .toList();
            var expand = new StreamExecExpand(
                    context.config(), projects, InputProperty.DEFAULT, traced, node.getDescription());
            return new Rewritten(Nodes.connect(expand, input.node()), true);
        }
        return widened(node, input);
    }

    /** These operators put their own columns after the input's, so the trace has to be moved to the end again. */
    private Rewritten widened(ExecNode<?> node, Rewritten input) {
        int trace = input.traceColumn();
        List<RowType.RowField> fields = new ArrayList<>(Nodes.rowType(node).getFields());
        fields.add(trace, Rewritten.TRACE);
        var output = new RowType(fields);
        ExecNode<?> remade = Nodes.connect(remake(node, trace, output), input.node());
        IntStream order =
                IntStream.concat(IntStream.range(0, fields.size()).filter(i -> i != trace), IntStream.of(trace));
        return new Rewritten(
                new Calcs(context).unguarded(Calc.selecting(context.types(), output, order), remade, "MoveTrace"),
                true);
    }

    private ExecNode<?> remake(ExecNode<?> node, int trace, RowType output) {
        if (node instanceof StreamExecWindowTableFunction) {
            return new StreamExecWindowTableFunction(
                    context.config(),
                    EventTimeNodes.windowing(node),
                    InputProperty.DEFAULT,
                    output,
                    node.getDescription());
        }
        if (node instanceof StreamExecCorrelate) {
            return new StreamExecCorrelate(
                    context.config(),
                    NodeFields.JOIN_TYPE.of(node),
                    NodeFields.INVOCATION.of(node),
                    NodeFields.CONDITION.orNull(node),
                    InputProperty.DEFAULT,
                    output,
                    node.getDescription());
        }
        RexNode condition = NodeFields.REMAINING_JOIN_CONDITION.orNull(node);
        return new StreamExecLookupJoin(
                context.config(),
                NodeFields.JOIN_TYPE.of(node),
                NodeFields.PRE_FILTER_CONDITION.orNull(node),
                condition == null ? null : RexUtil.shift(condition, trace, 1),
                NodeFields.TEMPORAL_TABLE_SOURCE_SPEC.of(node),
                NodeFields.LOOKUP_KEYS.of(node),
                NodeFields.PROJECTION_ON_TEMPORAL_TABLE.orNull(node),
                NodeFields.FILTER_ON_TEMPORAL_TABLE.orNull(node),
                NodeFields.LOOKUP_KEY_CONTAINS_PRIMARY_KEY.of(node),
                false,
                NodeFields.ASYNC_LOOKUP_OPTIONS.orNull(node),
                NodeFields.RETRY_OPTIONS.orNull(node),
                NodeFields.INPUT_CHANGELOG_MODE.of(node),
                NodeFields.INPUT_UPSERT_KEY.orNull(node),
                InputProperty.DEFAULT,
                output,
                node.getDescription(),
                NodeFields.PREFER_CUSTOM_SHUFFLE.of(node));
    }

    private ExecNode<?> padded(Rewritten rows) {
        if (rows.traced()) {
            return rows.node();
        }
        Calc calc = Calc.identity(context.types(), Nodes.rowType(rows.node()));
        return new Calcs(context)
                .unguarded(
                        calc.plus(new Calcs(context).nullOf(Rewritten.TRACE), Rewritten.TRACE), rows.node(), "NoTrace");
    }
}
