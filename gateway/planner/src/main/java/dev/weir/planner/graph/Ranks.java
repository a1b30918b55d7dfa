package dev.weir.planner.graph;

import dev.weir.planner.flink.NodeFields;
import java.util.List;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecRank;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowDeduplicate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowRank;
import org.apache.flink.table.runtime.operators.rank.ConstantRankRange;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.RowType;

/** What Flink's nodes that pick the first rows of each partition have in common. */
public final class Ranks {
    private Ranks() {}

    /** For a Top-N or a deduplication, with or without windows. A window's own columns are not among these. */
    public static int[] partitionOf(ExecNode<?> node) {
        if (node instanceof StreamExecDeduplicate) {
            return NodeFields.UNIQUE_KEYS.of(node);
        }
        return node instanceof StreamExecWindowDeduplicate
                ? NodeFields.PARTITION_KEYS.of(node)
                : NodeFields.PARTITION_SPEC.of(node).getFieldIndices();
    }

    /** The columns that a Top-N is ordered by; none for any other node. */
    public static int[] orderOf(ExecNode<?> node) {
        return node instanceof StreamExecRank || node instanceof StreamExecWindowRank
                ? NodeFields.SORT_SPEC.of(node).getFieldIndices()
                : new int[0];
    }

    /** Whether a Top-N leaves out its first ranks, so that a row which moves is sent again in the place of another. */
    public static boolean skipsFirst(ExecNode<?> topN) {
        return NodeFields.RANK_RANGE.of(topN) instanceof ConstantRankRange range && range.getRankStart() > 1;
    }

    /** Has a Top-N put out each row's rank, as its last column. */
    public static void number(ExecNode<?> topN) {
        if (!NodeFields.OUTPUT_RANK_NUMBER.of(topN)) {
            NodeFields.OUTPUT_RANK_NUMBER.set(topN, true);
            Nodes.setRowType(
                    topN,
                    Nodes.append(Nodes.rowType(topN), List.of(new RowType.RowField("$rank", new BigIntType(false)))));
        }
    }
}
