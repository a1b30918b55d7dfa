package dev.weir.planner.rule;

import dev.weir.engine.operator.calc.GuardedExpressions;
import dev.weir.engine.operator.join.JoinSide;
import dev.weir.engine.operator.join.RowBlock;
import dev.weir.engine.operator.join.RowPacker;
import dev.weir.engine.operator.join.WindowJoinOperator;
import dev.weir.engine.operator.join.WindowJoinSpec;
import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Joins;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.WeirNode;
import dev.weir.planner.graph.WindowShapes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.streaming.api.transformations.TwoInputTransformation;
import org.apache.flink.streaming.runtime.partitioner.KeyGroupStreamPartitioner;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.planner.plan.logical.SessionWindowSpec;
import org.apache.flink.table.planner.plan.logical.WindowAttachedWindowingStrategy;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.spec.JoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;
import org.apache.flink.table.planner.plan.utils.JoinUtil;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.runtime.util.TimeWindowUtil;
import org.apache.flink.table.types.logical.RowType;

/** Replaces a stock window join, which keeps a list and a timer for every key, by Weir's. */
record WindowJoinRule(RewriteContext context) implements Rule {
    @Override
    public boolean matches(ExecNode<?> stock) {
        return stock instanceof StreamExecWindowJoin;
    }

    @Override
    public Rewritten apply(ExecNode<?> stock, Inputs inputs) {
        List<ExecNode<?>> sides = inputs.onTime();
        JoinSpec join = NodeFields.JOIN_SPEC.of(stock);
        RowType leftColumns = Nodes.rowType(sides.get(0));
        RowType rightColumns = Nodes.rowType(sides.get(1));
        JoinUtil.validateJoinSpec(join, leftColumns, rightColumns, true);
        WindowAttachedWindowingStrategy leftWindows =
                WindowShapes.attached(stock).get(0);
        JoinSide left = side(leftColumns, join, join.getLeftKeys(), leftWindows);
        JoinSide right = side(
                rightColumns,
                join,
                join.getRightKeys(),
                WindowShapes.attached(stock).get(1));
        ZoneId zone = TimeWindowUtil.getShiftTimeZone(
                leftWindows.getTimeAttributeType(), context.job().zone());
        WeirNode.Translation operator = (planner, rows) -> {
            GuardedExpressions condition = new Calcs(context).conditionOf(stock);
            var joining = new TwoInputTransformation<byte[], byte[], RowData>(
                    packed(rows.get(0), left, zone),
                    packed(rows.get(1), right, zone),
                    "WeirWindowJoin",
                    new WindowJoinOperator(new WindowJoinSpec(join.getJoinType(), left, right, condition, zone)),
                    InternalTypeInfo.of(Nodes.rowType(stock)),
                    planner.getExecEnv().getParallelism());
            joining.setStateKeySelectors(new RowBlock.ByShard(), new RowBlock.ByShard());
            joining.setStateKeyType(Types.INT);
            return joining;
        };
        return Rewritten.inPlaceOf(stock, sides, operator);
    }

    private static JoinSide side(RowType columns, JoinSpec join, int[] equal, WindowAttachedWindowingStrategy windows) {
        List<Integer> keys = new ArrayList<>(IntStream.of(equal).boxed().toList());
        // Flink drops the comparison of the starts, but sessions that end together need not have begun together.
        if (windows.getWindow() instanceof SessionWindowSpec) {
            keys.add(windows.getWindowStart());
        }
        return new JoinSide(columns, keys, Joins.strictKeys(join, equal), windows.getWindowEnd());
    }

    private static Transformation<byte[]> packed(Transformation<RowData> rows, JoinSide side, ZoneId zone) {
        var blocks = new OneInputTransformation<>(
                rows,
                "RowPacker",
                new RowPacker(side, zone),
                PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO,
                rows.getParallelism(),
                false);
        return new PartitionTransformation<>(
                blocks,
                new KeyGroupStreamPartitioner<>(
                        new RowBlock.ByShard(), KeyGroupRangeAssignment.DEFAULT_LOWER_BOUND_MAX_PARALLELISM));
    }
}
