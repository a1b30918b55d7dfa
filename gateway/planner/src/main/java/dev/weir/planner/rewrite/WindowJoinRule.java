package dev.weir.planner.rewrite;

import dev.weir.engine.calc.GuardedExpressions;
import dev.weir.engine.join.JoinSide;
import dev.weir.engine.join.RowBlock;
import dev.weir.engine.join.RowPacker;
import dev.weir.engine.join.WindowJoinOperator;
import dev.weir.engine.join.WindowJoinSpec;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.WeirNode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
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
import org.apache.flink.table.planner.plan.utils.JoinUtil;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.runtime.util.TimeWindowUtil;
import org.apache.flink.table.types.logical.RowType;

/** Replaces a stock window join, which keeps a list and a timer for every key, by Weir's. */
record WindowJoinRule(RewriteContext context, PlanTraits plan) {
    /** @param inputs without late rows or traces, and not yet shuffled */
    ExecNode<?> apply(ExecNode<?> stock, List<ExecNode<?>> inputs) {
        JoinSpec join = Nodes.property(stock, "joinSpec");
        RowType leftColumns = Nodes.rowType(inputs.get(0));
        RowType rightColumns = Nodes.rowType(inputs.get(1));
        JoinUtil.validateJoinSpec(join, leftColumns, rightColumns, true);
        WindowAttachedWindowingStrategy leftWindows = Nodes.property(stock, "leftWindowing");
        JoinSide left = side(leftColumns, join.getLeftKeys(), join.getFilterNulls(), leftWindows);
        JoinSide right =
                side(rightColumns, join.getRightKeys(), join.getFilterNulls(), Nodes.property(stock, "rightWindowing"));
        ZoneId zone = TimeWindowUtil.getShiftTimeZone(
                leftWindows.getTimeAttributeType(), context.request().job().zone());
        return WeirNode.of("Weir" + stock.getDescription(), Nodes.rowType(stock), inputs, (planner, rows) -> {
            GuardedExpressions condition = join.getNonEquiCondition()
                    .map(test -> condition(test, pairColumns(leftColumns, rightColumns), stock))
                    .orElse(null);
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
        });
    }

    private static JoinSide side(
            RowType columns, int[] equal, boolean[] rejectsNull, WindowAttachedWindowingStrategy windows) {
        List<Integer> keys = new ArrayList<>();
        List<Integer> strictKeys = new ArrayList<>();
        for (int i = 0; i < equal.length; i++) {
            keys.add(equal[i]);
            if (rejectsNull[i]) {
                strictKeys.add(equal[i]);
            }
        }
        // Flink drops the comparison of the starts, but sessions that end together need not have begun together.
        if (windows.getWindow() instanceof SessionWindowSpec) {
            keys.add(windows.getWindowStart());
        }
        return new JoinSide(columns, keys, strictKeys, windows.getWindowEnd());
    }

    private GuardedExpressions condition(RexNode test, RowType pair, ExecNode<?> stock) {
        var filter = new Calc(List.of(), test, new RowType(List.of()));
        return new CalcRule(context).compileGuarded(filter, pair, pair, plan.soleSource(stock));
    }

    private static RowType pairColumns(RowType left, RowType right) {
        List<RowType.RowField> fields = new ArrayList<>();
        left.getFields().forEach(field -> fields.add(new RowType.RowField("left." + field.getName(), field.getType())));
        right.getFields()
                .forEach(field -> fields.add(new RowType.RowField("right." + field.getName(), field.getType())));
        return new RowType(fields);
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
