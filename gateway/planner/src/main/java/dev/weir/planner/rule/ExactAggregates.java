package dev.weir.planner.rule;

import dev.weir.engine.aggregate.AggregateSpec.Function;
import dev.weir.engine.function.ExactSumFunction;
import dev.weir.engine.function.FloatingExtreme;
import dev.weir.engine.function.NumericAggregate;
import dev.weir.planner.dialect.Dialect;
import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Nodes;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.flink.table.catalog.ContextResolvedFunction;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlAggFunction;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.InputProperty;
import org.apache.flink.table.planner.plan.nodes.exec.spec.OverSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecOverAggregate;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** Chooses the sums of the stock {@code GROUP BY} and {@code OVER} operators: Flink's own, which are quicker, where they can't overflow, and else ones that fail when they do. */
record ExactAggregates(RewriteContext context) {
    /** Sums of decimals up to this wide need more than 10^18 rows to overflow. */
    private static final int SAFE_PRECISION = 20;

    /** The node to use instead, with no inputs yet. */
    ExecNode<?> over(ExecNode<?> node) {
        OverSpec spec = NodeFields.OVER_SPEC.of(node);
        List<LogicalType> input =
                new ArrayList<>(Nodes.rowType(Nodes.input(node)).getChildren());
        spec.getConstants().forEach(constant -> input.add(FlinkTypeFactory.toLogicalType(constant.getType())));
        List<OverSpec.GroupSpec> groups = spec.getGroups().stream()
                .map(group -> new OverSpec.GroupSpec(
                        group.getSort(),
                        group.isRows(),
                        group.getLowerBound(),
                        group.getUpperBound(),
                        group.getAggCalls().stream()
                                .map(call ->
                                        of(call, input, group.getLowerBound().isUnbounded()))
                                .toList()))
                .toList();
        var exact = new OverSpec(spec.getPartition(), groups, spec.getConstants(), spec.getOriginalInputFields());
        return new StreamExecOverAggregate(
                context.config(), exact, InputProperty.DEFAULT, Nodes.rowType(node), node.getDescription());
    }

    /** @param onlyAdds whether no row is ever taken back from the aggregate */
    AggregateCall of(AggregateCall call, List<LogicalType> input, boolean onlyAdds) {
        return exact(onlyAdds ? ordered(call, input) : call, input);
    }

    /** Flink's MIN and MAX pass NaN by, but for those that can take a row back. A job of 0.1.0 has their state. */
    private AggregateCall ordered(AggregateCall call, List<LogicalType> input) {
        SqlKind kind = call.getAggregation().getKind();
        if ((kind != SqlKind.MIN && kind != SqlKind.MAX)
                || !input.get(call.getArgList().get(0)).is(LogicalTypeFamily.APPROXIMATE_NUMERIC)
                || Dialect.isReleased(context.config())) {
            return call;
        }
        return with(
                new FloatingExtreme(
                        kind == SqlKind.MAX, input.get(call.getArgList().get(0))),
                call);
    }

    private AggregateCall exact(AggregateCall call, List<LogicalType> input) {
        if (call.getAggregation() instanceof BridgingSqlAggFunction bridge
                && bridge.getDefinition() instanceof NumericAggregate own) {
            // A stored plan gives the SUM that Flink plans EXCEPT ALL with the same name, and only that keeps a BIGINT.
            if (own.function() == Function.SUM
                    && call.getType().getSqlTypeName() == SqlTypeName.BIGINT
                    && input.get(call.getArgList().get(0)).is(LogicalTypeRoot.BIGINT)) {
                return exact(with(FlinkSqlOperatorTable.SUM, call), input);
            }
            boolean safe = own.function() == Function.SUM
                    && input.get(call.getArgList().get(0)) instanceof DecimalType decimal
                    && decimal.getPrecision() <= SAFE_PRECISION;
            return safe ? with(FlinkSqlOperatorTable.SUM, call) : call;
        }
        SqlKind kind = call.getAggregation().getKind();
        if (kind != SqlKind.SUM && kind != SqlKind.SUM0 && kind != SqlKind.AVG) {
            return call;
        }
        LogicalType argument = input.get(call.getArgList().get(0));
        boolean risky = argument instanceof DecimalType decimal
                ? decimal.getPrecision() > SAFE_PRECISION
                : argument.is(LogicalTypeRoot.BIGINT)
                        || (argument.is(LogicalTypeFamily.INTEGER_NUMERIC) && kind != SqlKind.AVG);
        if (!risky) {
            return call;
        }
        var function = new ExactSumFunction(
                Function.valueOf(kind.name()), argument, FlinkTypeFactory.toLogicalType(call.getType()));
        return with(function, call);
    }

    private AggregateCall with(AggregateFunction<?, ?> function, AggregateCall call) {
        return with(
                BridgingSqlAggFunction.of(
                        context.planner().getFlinkContext(),
                        context.types(),
                        ContextResolvedFunction.anonymous(function)),
                call);
    }

    private static AggregateCall with(SqlAggFunction function, AggregateCall call) {
        return AggregateCall.create(
                function,
                call.isDistinct(),
                call.isApproximate(),
                call.ignoreNulls(),
                call.rexList,
                call.getArgList(),
                call.filterArg,
                call.distinctKeys,
                call.getCollation(),
                call.getType(),
                call.getName());
    }
}
