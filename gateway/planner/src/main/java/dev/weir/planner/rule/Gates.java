package dev.weir.planner.rule;

import dev.weir.engine.operator.gate.JoinGate;
import dev.weir.engine.operator.gate.LatenessCheck;
import dev.weir.engine.operator.gate.SingleGate;
import dev.weir.planner.analyze.EventTimeNodes.Deadline;
import dev.weir.planner.graph.WeirNode;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.transformations.SideOutputTransformation;
import org.apache.flink.streaming.api.transformations.TwoInputTransformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalJoin;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.runtime.util.TimeWindowUtil;
import org.apache.flink.util.OutputTag;

/** Puts a gate before a stock event-time operator, so that the rows it would drop are recorded. */
record Gates(RewriteContext context) {
    private static final String ROLE = "Gate";

    /** The operator's inputs, without their late rows and their traces. */
    List<ExecNode<?>> apply(ExecNode<?> stock, List<Rewritten> inputs, List<Deadline> deadlines) {
        // An as-of join had no gate in 0.1.0, so its name must not be one that the ids of that version count.
        boolean asOf = stock instanceof StreamExecTemporalJoin;
        List<LatenessCheck> checks = IntStream.range(0, inputs.size())
                .mapToObj(i -> check(inputs.get(i), deadlines.get(i)))
                .toList();
        // Where both sides of a join keep one stream's time, each can be judged alone, in its input's thread.
        if (inputs.size() == 2 && !context.plan().hasOneClock()) {
            return joint(asOf ? "AsOfGate" : "JoinGate", inputs, checks.get(0), checks.get(1));
        }
        return IntStream.range(0, inputs.size())
                .<ExecNode<?>>mapToObj(i -> WeirNode.chained(
                                (asOf ? "AsOfGate" : "LateRowGate") + "(by=[" + timeName(checks.get(i)) + "])",
                                checks.get(i).columns(),
                                inputs.get(i).node(),
                                planner -> new SingleGate(
                                        checks.get(i), context.firing().holdBack()))
                        .withRole(ROLE))
                .toList();
    }

    private List<ExecNode<?>> joint(String name, List<Rewritten> inputs, LatenessCheck left, LatenessCheck right) {
        var rightOutput = new OutputTag<RowData>("right", InternalTypeInfo.of(right.columns()));
        ExecNode<?> gate = WeirNode.of(
                        "LateRowGate(by=[" + timeName(left) + ", " + timeName(right) + "])",
                        left.columns(),
                        List.of(inputs.get(0).node(), inputs.get(1).node()),
                        (planner, given) -> new TwoInputTransformation<>(
                                given.get(0),
                                given.get(1),
                                name,
                                new JoinGate(
                                        left,
                                        right,
                                        rightOutput,
                                        context.firing().holdBack()),
                                InternalTypeInfo.of(left.columns()),
                                given.get(0).getParallelism()))
                .withRole(ROLE);
        ExecNode<?> rightSide = WeirNode.of(
                "RightSide",
                right.columns(),
                List.of(gate),
                (planner, given) -> new SideOutputTransformation<>(given.get(0), rightOutput));
        return List.of(gate, rightSide);
    }

    private LatenessCheck check(Rewritten input, Deadline deadline) {
        return new LatenessCheck(
                input.columnsWithoutTrace(),
                input.traced(),
                deadline.column(),
                deadline.windowedBy() == null
                        ? null
                        : TimeWindowUtil.getShiftTimeZone(
                                deadline.windowedBy(), context.job().zone()),
                deadline.stillCounts());
    }

    private static String timeName(LatenessCheck check) {
        return check.columns().getFieldNames().get(check.timeColumn());
    }
}
