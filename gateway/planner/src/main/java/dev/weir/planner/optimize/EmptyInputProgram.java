package dev.weir.planner.optimize;

import dev.weir.planner.graph.Rels;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.StreamOptimizeContext;

/**
 * An aggregate over all rows has a result even when there are none, but an operator writes one only for a row. So
 * these aggregates get one more row, which none of their functions counts.
 * Weir's operator for input that ends needs it only for grouping sets.
 *
 * @param live tells whether a plan runs without end
 */
public record EmptyInputProgram(Predicate<RelNode> live) implements FlinkOptimizeProgram<StreamOptimizeContext> {
    @Override
    public RelNode optimize(RelNode root, StreamOptimizeContext context) {
        return !live.test(root)
                ? root
                : Trees.bottomUp(
                        root,
                        node -> node instanceof LogicalAggregate aggregate && hasTotal(aggregate)
                                ? padded(aggregate)
                                : node);
    }

    static boolean hasTotal(Aggregate aggregate) {
        return aggregate.getGroupSets().contains(ImmutableBitSet.of());
    }

    static RelNode padded(Aggregate aggregate) {
        RelNode input = aggregate.getInput();
        RelBuilder builder = RelFactories.LOGICAL_BUILDER.create(aggregate.getCluster(), null);
        int real = input.getRowType().getFieldCount();
        RelNode rows = withOneMoreRow(input, builder);
        List<AggregateCall> calls = new ArrayList<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            // A filter of the call's own is false in the added row already.
            int filter = call.hasFilter() || !call.getAggregation().allowsFilter() ? call.filterArg : real;
            // Its type is derived again, since a filter may leave it NULL, and an event time is an ordinary one by now.
            calls.add(AggregateCall.create(
                    call.getAggregation(),
                    call.isDistinct(),
                    call.isApproximate(),
                    call.ignoreNulls(),
                    call.rexList,
                    call.getArgList(),
                    filter,
                    call.distinctKeys,
                    call.getCollation(),
                    aggregate.getGroupCount(),
                    rows,
                    null,
                    call.getName()));
        }
        ImmutableBitSet groups = aggregate.getGroupSet();
        if (!groups.isEmpty()) {
            calls.add(Rels.aggregate(SqlStdOperatorTable.COUNT, List.of(), real, rows));
            calls.add(Rels.aggregate(SqlStdOperatorTable.GROUPING, groups.asList(), -1, rows));
        }
        builder.push(LogicalAggregate.create(rows, aggregate.getHints(), groups, aggregate.getGroupSets(), calls));
        int width = aggregate.getRowType().getFieldCount();
        if (!groups.isEmpty()) {
            // The added row also makes a group in each of the other sets.
            builder.filter(builder.or(
                    builder.greaterThan(builder.field(width), builder.literal(0)),
                    builder.equals(builder.field(width + 1), builder.literal((1L << groups.cardinality()) - 1))));
        }
        RelNode results = builder.build();
        return Rels.projectAs(aggregate, results, Rels.columns(results));
    }

    /** The input with a last column that is true, and a row of placeholders in which it is false. */
    private static RelNode withOneMoreRow(RelNode input, RelBuilder builder) {
        RexBuilder rex = builder.getRexBuilder();
        List<RexNode> given = new ArrayList<>();
        List<RexNode> placeholders = new ArrayList<>();
        for (RexNode column : rex.identityProjects(input.getRowType())) {
            RelDataType type = column.getType();
            if (FlinkTypeFactory.isTimeIndicatorType(type)) {
                type = builder.getTypeFactory()
                        .createTypeWithNullability(
                                builder.getTypeFactory().createSqlType(type.getSqlTypeName(), type.getPrecision()),
                                type.isNullable());
            }
            given.add(Rels.cast(rex, column, type));
            placeholders.add(placeholder(type, rex));
        }
        given.add(rex.makeLiteral(true));
        placeholders.add(rex.makeLiteral(false));
        List<String> names = new ArrayList<>(input.getRowType().getFieldNames());
        names.add("$real");
        return LogicalUnion.create(
                List.of(
                        LogicalProject.create(input, List.of(), given, names, Set.of()),
                        LogicalProject.create(
                                LogicalValues.createOneRow(input.getCluster()),
                                List.of(),
                                placeholders,
                                names,
                                Set.of())),
                true);
    }

    private static RexNode placeholder(RelDataType type, RexBuilder rex) {
        boolean hasZero = SqlTypeUtil.isAtomic(type) && !SqlTypeUtil.isInterval(type);
        return type.isNullable() || !hasZero
                ? rex.makeNullLiteral(type)
                : rex.makeAbstractCast(type, rex.makeZeroLiteral(type), false);
    }
}
