package dev.weir.planner.graph;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Makes operators just as asked. Calcite's builder would simplify them, and move the columns that others count on. */
public final class Rels {
    private Rels() {}

    public static int width(RelNode rows) {
        return rows.getRowType().getFieldCount();
    }

    public static RexNode column(RelNode rows, int index) {
        return RexInputRef.of(index, rows.getRowType());
    }

    public static List<RexNode> columns(RelNode rows, int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> column(rows, i)).toList();
    }

    public static List<RexNode> columns(RelNode rows) {
        return columns(rows, 0, width(rows));
    }

    public static List<RexNode> concat(List<RexNode> first, List<RexNode> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    public static List<RexNode> shift(List<RexNode> values, int by) {
        return values.stream().map(value -> RexUtil.shift(value, by)).toList();
    }

    public static RelNode project(RelNode rows, List<RexNode> values) {
        List<String> names = values.stream()
                .map(value -> value instanceof RexInputRef column
                        ? rows.getRowType().getFieldNames().get(column.getIndex())
                        : "$value")
                .toList();
        return LogicalProject.create(rows, List.of(), values, SqlValidatorUtil.uniquify(names, true), Set.of());
    }

    /** The values, with the names and types of the columns of {@code model}. */
    public static RelNode projectAs(RelNode model, RelNode rows, List<RexNode> values) {
        return LogicalProject.create(rows, List.of(), typedAs(model, values), model.getRowType(), Set.of());
    }

    public static List<RexNode> typedAs(RelNode model, List<RexNode> values) {
        RexBuilder rex = model.getCluster().getRexBuilder();
        return IntStream.range(0, width(model))
                .mapToObj(i -> cast(rex, values.get(i), column(model, i).getType()))
                .toList();
    }

    public static RexNode cast(RexBuilder rex, RexNode value, RelDataType type) {
        return value.getType().equals(type) ? value : rex.makeAbstractCast(type, value, false);
    }

    public static RelNode append(RelNode rows, List<RexNode> values) {
        return values.isEmpty() ? rows : project(rows, concat(columns(rows), values));
    }

    public static RelNode filter(RelNode rows, List<RexNode> conditions) {
        RexNode all = RexUtil.composeConjunction(rows.getCluster().getRexBuilder(), conditions);
        return all.isAlwaysTrue()
                ? rows
                : LogicalFilter.create(rows, RexUtil.flatten(rows.getCluster().getRexBuilder(), all));
    }

    public static RelNode join(RelNode left, RelNode right, JoinRelType type, List<RexNode> conditions) {
        RexNode all = RexUtil.composeConjunction(left.getCluster().getRexBuilder(), conditions);
        return LogicalJoin.create(left, right, List.of(), all, Set.of(), type);
    }

    public static RelNode distinct(RelNode rows) {
        return LogicalAggregate.create(rows, List.of(), ImmutableBitSet.range(width(rows)), null, List.of());
    }

    /** A plain call, whose type is derived from the input's. */
    public static AggregateCall aggregate(SqlAggFunction function, List<Integer> arguments, int filter, RelNode rows) {
        return AggregateCall.create(
                function,
                false,
                false,
                false,
                List.of(),
                arguments,
                filter,
                null,
                RelCollations.EMPTY,
                0,
                rows,
                null,
                null);
    }

    /** The call, over the same order but another partition or frame. */
    public static RexNode over(
            RexBuilder rex,
            RexOver over,
            List<RexNode> partition,
            RexWindowBound from,
            RexWindowBound to,
            boolean rows) {
        return rex.makeOver(
                over.getType(),
                over.getAggOperator(),
                over.getOperands(),
                partition,
                over.getWindow().orderKeys,
                from,
                to,
                rows,
                /* allowPartial= */ true,
                /* nullWhenCountZero= */ false,
                over.isDistinct(),
                over.ignoreNulls());
    }

    /** Equality by which NULL finds NULL. */
    public static RexNode same(RexBuilder rex, RexNode left, RexNode right) {
        return rex.makeCall(
                left.getType().isNullable() && right.getType().isNullable()
                        ? SqlStdOperatorTable.IS_NOT_DISTINCT_FROM
                        : SqlStdOperatorTable.EQUALS,
                left,
                right);
    }

    /** The expression, with each column replaced by the value at its place. */
    public static RexNode inline(RexNode expression, List<RexNode> values) {
        return expression.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return values.get(column.getIndex());
            }
        });
    }

    public static List<RexNode> inline(List<RexNode> expressions, List<RexNode> values) {
        return expressions.stream()
                .map(expression -> inline(expression, values))
                .toList();
    }

    /** Changes what the optimizer knows about operators. */
    public static void amendMetadata(RelOptCluster cluster, Consumer<RelMetadataQuery> change) {
        Supplier<RelMetadataQuery> queries = cluster.getMetadataQuerySupplier();
        cluster.setMetadataQuerySupplier(() -> {
            RelMetadataQuery query = queries.get();
            change.accept(query);
            return query;
        });
        cluster.invalidateMetadataQuery();
    }
}
