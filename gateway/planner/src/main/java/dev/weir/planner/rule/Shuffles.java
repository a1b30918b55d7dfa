package dev.weir.planner.rule;

import dev.weir.engine.operator.calc.EqualKeys;
import dev.weir.engine.operator.calc.NetRowsOperator;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.WeirNode;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.InputProperty;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExchange;
import org.apache.flink.table.planner.plan.utils.KeySelectorUtil;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.logical.RowType;

/** Makes the exchanges of the rewritten plan. Each consumer gets its own, since a gate may go in before it. */
record Shuffles(RewriteContext context) {
    static ExecNode<?> before(ExecNode<?> input) {
        return input instanceof StreamExecExchange ? Nodes.input(input) : input;
    }

    /** Shuffles the rows as {@code stockInput} did, if it was an exchange. */
    ExecNode<?> like(ExecNode<?> stockInput, ExecNode<?> rows) {
        return stockInput instanceof StreamExecExchange
                ? exchange(stockInput.getInputProperties().get(0), rows, stockInput.getDescription())
                : rows;
    }

    /** As {@link #like}, for an operator that tells the keys it is shuffled and sorted by apart by their bits. */
    ExecNode<?> withEqualKeys(ExecNode<?> stockInput, ExecNode<?> rows, int[] sortKeys) {
        RowType columns = Nodes.rowType(rows);
        int[] shuffleKeys = stockInput instanceof StreamExecExchange
                        && stockInput.getInputProperties().get(0).getRequiredDistribution()
                                instanceof InputProperty.HashDistribution hash
                ? hash.getKeys()
                : new int[0];
        int[] floating = IntStream.concat(IntStream.of(shuffleKeys), IntStream.of(sortKeys))
                .filter(key -> EqualKeys.isNeededFor(columns.getTypeAt(key)))
                .toArray();
        return like(
                stockInput,
                floating.length == 0
                        ? rows
                        : WeirNode.chained("EqualKeys", columns, rows, planner -> new EqualKeys(columns, floating)));
    }

    /** The inserts that a changelog comes to, once it has ended. */
    ExecNode<?> netted(ExecNode<?> changelog) {
        int[] allColumns = IntStream.range(0, Nodes.width(changelog)).toArray();

        var type = InternalTypeInfo.of(Nodes.rowType(changelog));
        ExecNode<?> shuffled = Nodes.exchange(context.config(), allColumns, changelog);
        return WeirNode.of("NetRows", type.toRowType(), List.of(shuffled), (planner, inputs) -> {
            var netting = new OneInputTransformation<RowData, RowData>(
                    inputs.get(0),
                    "NetRows",
                    new NetRowsOperator(),
                    type,
                    inputs.get(0).getParallelism(),
                    false);
            var key =
                    KeySelectorUtil.getRowDataSelector(planner.getFlinkContext().getClassLoader(), allColumns, type);
            netting.setStateKeySelector(key);
            netting.setStateKeyType(key.getProducedType());
            return netting;
        });
    }

    private ExecNode<?> exchange(InputProperty distribution, ExecNode<?> rows, String description) {
        return Nodes.connect(
                new StreamExecExchange(context.config(), distribution, Nodes.rowType(rows), description), rows);
    }
}
