package dev.weir.planner.optimize;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.scalar.Scalar;
import dev.weir.planner.dialect.Dialect;
import dev.weir.planner.graph.Rels;
import dev.weir.planner.graph.Select;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Snapshot;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.flink.table.functions.BuiltInFunctionDefinitions;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;

/** Puts {@code LATERAL} and {@code UNNEST} in the forms that Flink gets right. */
final class LateralJoins {
    private LateralJoins() {}

    /** {@code UNNEST}, table functions and {@code FOR SYSTEM_TIME} have operators that take one outer row at a time. */
    static RelNode of(Correlate lateral, OuterRow.Binding binding) {
        RelNode source = lateral.getRight();
        while (source instanceof Project || source instanceof Filter) {
            source = source.getInput(0);
        }
        if (source instanceof Snapshot) {
            return lateral;
        }
        OuterRow row = OuterRow.of(lateral.getLeft(), lateral.getCorrelationId());
        boolean isFunction =
                source instanceof TableFunctionScan && source.getInputs().isEmpty();
        Select select = row.selectAt(lateral.getRight());
        if (isFunction && row.isReadBy(source) && select.input() == source) {
            return withBareFunction(lateral, select, row);
        }
        var joins = new SubqueryJoins(lateral.getLeft(), binding);
        List<RexNode> values = joins.lateral(lateral.getRight(), lateral.getJoinType());
        return Rels.projectAs(lateral, joins.rows(), Rels.concat(Rels.columns(lateral.getLeft()), values));
    }

    /**
     * Flink lets only a function's arguments read the outer row, and ignores what is selected from its rows. So the rest
     * comes after the join.
     */
    private static RelNode withBareFunction(Correlate lateral, Select select, OuterRow row) {
        RelNode left = lateral.getLeft();
        boolean pads = lateral.getJoinType() == JoinRelType.LEFT;
        ImmutableBitSet padded = ImmutableBitSet.range(Rels.width(select.input()));
        if (pads
                && (select.conditions().stream().anyMatch(row::isReadBy)
                        || !select.columns().stream().allMatch(column -> Strong.isNull(column, padded)))) {
            throw new WeirException(
                            ErrorCode.NOT_SUPPORTED,
                            "A LEFT JOIN to UNNEST or a table function can't compute this from its rows.")
                    .withHint("Select its columns as they are, join ON TRUE, and do the rest in the outer query.")
                    .near("LEFT");
        }
        RelNode right = Rels.filter(select.input(), pads ? select.conditions() : List.of());
        RelNode joined = lateral.copy(lateral.getTraitSet(), List.of(left, right));
        List<RexNode> found = Rels.columns(joined, Rels.width(left), Rels.width(joined));
        UnaryOperator<List<RexNode>> afterJoin = expressions -> Rels.inline(expressions, found).stream()
                .map(expression -> row.replace(expression, index -> Rels.column(joined, index)))
                .toList();
        return Rels.projectAs(
                lateral,
                Rels.filter(joined, pads ? List.of() : afterJoin.apply(select.conditions())),
                Rels.concat(Rels.columns(left), afterJoin.apply(select.columns())));
    }

    /**
     * The call that Flink would make of it, but with the row type of the {@code UNNEST}. Under Flink's, the columns that
     * an outer join pads would pass for never being NULL.
     */
    static RelNode asFunction(Uncollect unnest) {
        if (Rels.width(unnest.getInput()) > 1) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "UNNEST takes one array.")
                    .withHint("Unnest one WITH ORDINALITY, and index the others by that number.")
                    .near("UNNEST");
        }
        if (!(unnest.getInput() instanceof Project array && array.getInput() instanceof Values)) {
            return unnest;
        }
        RelOptCluster cluster = unnest.getCluster();
        BridgingSqlFunction function = BridgingSqlFunction.of(
                cluster,
                unnest.withOrdinality
                        ? BuiltInFunctionDefinitions.INTERNAL_UNNEST_ROWS_WITH_ORDINALITY
                        : BuiltInFunctionDefinitions.INTERNAL_UNNEST_ROWS);
        RexNode values = array.getProjects().get(0);
        RelDataType element = values.getType().getComponentType();
        if (SqlTypeUtil.isArray(values.getType()) && element != null && element.isStruct() && element.isNullable()) {
            // Flink would leave a NULL among the rows out.
            values = Dialect.call(cluster, Scalar.ROWS_OF_NULLS, values.getType(), values);
        }
        RexNode call = cluster.getRexBuilder().makeCall(unnest.getRowType(), function, List.of(values));
        return LogicalTableFunctionScan.create(cluster, List.of(), call, null, unnest.getRowType(), null);
    }
}
