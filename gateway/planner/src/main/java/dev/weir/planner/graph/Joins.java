package dev.weir.planner.graph;

import dev.weir.planner.flink.NodeFields;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.spec.IntervalJoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.spec.JoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecIntervalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecTemporalJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** What Flink's joins of two streams have in common. */
public final class Joins {
    private Joins() {}

    /** Null if the node is no such join. */
    public static @Nullable JoinSpec specOf(ExecNode<?> node) {
        if (node instanceof StreamExecIntervalJoin) {
            return intervalOf(node).getJoinSpec();
        }
        return node instanceof StreamExecJoin
                        || node instanceof StreamExecTemporalJoin
                        || node instanceof StreamExecWindowJoin
                ? NodeFields.JOIN_SPEC.of(node)
                : null;
    }

    public static IntervalJoinSpec intervalOf(ExecNode<?> intervalJoin) {
        return NodeFields.INTERVAL_JOIN_SPEC.of(intervalJoin);
    }

    /** Those of one side's key columns in which NULL matches nothing. */
    public static List<Integer> strictKeys(JoinSpec join, int[] keys) {
        return IntStream.range(0, keys.length)
                .filter(i -> join.getFilterNulls()[i])
                .mapToObj(i -> keys[i])
                .toList();
    }

    /** What a join's condition reads, under names that tell the sides apart. */
    public static RowType pairColumns(ExecNode<?> join) {
        List<RowType.RowField> fields = new ArrayList<>();
        for (int side = 0; side < 2; side++) {
            for (RowType.RowField field :
                    Nodes.rowType(Nodes.inputs(join).get(side)).getFields()) {
                fields.add(new RowType.RowField((side == 0 ? "left." : "right.") + field.getName(), field.getType()));
            }
        }
        return new RowType(fields);
    }
}
