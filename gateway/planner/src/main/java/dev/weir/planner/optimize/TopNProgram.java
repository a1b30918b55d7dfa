package dev.weir.planner.optimize;

import dev.weir.planner.graph.Rels;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexProgram;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlMonotonicity;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;
import org.apache.flink.table.planner.plan.metadata.FlinkRelMetadataQuery;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalCalc;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalRank;
import org.apache.flink.table.planner.plan.nodes.logical.FlinkLogicalSort;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.StreamOptimizeContext;
import org.apache.flink.table.planner.plan.trait.RelModifiedMonotonicity;
import org.apache.flink.table.planner.plan.utils.RankUtil;
import org.apache.flink.table.planner.plan.utils.WindowUtil;
import org.apache.flink.table.types.logical.VarCharType;

/** Plans a Top-N around two faults of Flink's operators, just before it chooses among them. */
public final class TopNProgram implements FlinkOptimizeProgram<StreamOptimizeContext> {
    private static final Set<SqlMonotonicity> NO_DIRECTION =
            EnumSet.of(SqlMonotonicity.CONSTANT, SqlMonotonicity.NOT_MONOTONIC);

    @Override
    public RelNode optimize(RelNode root, StreamOptimizeContext context) {
        return Trees.bottomUp(root, node -> {
            if (node instanceof FlinkLogicalRank rank) {
                return repaired(rank);
            }
            return node instanceof FlinkLogicalSort sort && sort.fetch != null ? repaired(sort) : node;
        });
    }

    private static RelNode repaired(FlinkLogicalRank rank) {
        Order order = Order.of(rank.getInput(), rank.orderKey());
        // Flink takes any unnumbered Top-1 to keep its first row, and so never withdraws a leader (FLINK-40368).
        boolean sameOrder = order.input() == rank.getInput();
        boolean mistaken = RankUtil.isDeduplication(rank)
                && !(sameOrder && RankUtil.canConvertToDeduplicate(rank) && !followsSessions(rank.getInput()))
                && !isWindowed(rank);
        if (!mistaken && sameOrder) {
            return rank;
        }
        RelNode ranked = FlinkLogicalRank.create(
                order.input(),
                rank.partitionKey(),
                order.collation(),
                rank.rankType(),
                rank.rankRange(),
                rank.rankNumberType(),
                rank.outputRankNumber() || mistaken);
        IntStream number = rank.outputRankNumber() ? IntStream.of(Rels.width(ranked) - 1) : IntStream.empty();
        return select(ranked, IntStream.concat(IntStream.range(0, Rels.width(rank.getInput())), number), rank);
    }

    private static RelNode repaired(Sort sort) {
        Order order = Order.of(sort.getInput(), sort.getCollation());
        if (order.input() == sort.getInput()) {
            return sort;
        }
        RelNode sorted = FlinkLogicalSort.create(order.input(), order.collation(), sort.offset, sort.fetch);
        return select(sorted, IntStream.range(0, Rels.width(sort)), sort);
    }

    /** A session holds its rows back until it ends, so a deduplication by their own times would find them late. */
    private static boolean followsSessions(RelNode rows) {
        return (rows instanceof TableFunctionScan scan
                        && scan.getCall() instanceof RexCall call
                        && call.getOperator() == FlinkSqlOperatorTable.SESSION)
                || (!(rows instanceof Aggregate) && rows.getInputs().stream().anyMatch(TopNProgram::followsSessions));
    }

    private static boolean isWindowed(FlinkLogicalRank rank) {
        var metadata = FlinkRelMetadataQuery.reuseOrCreate(rank.getCluster().getMetadataQuery());
        return WindowUtil.groupingContainsWindowStartEnd(
                rank.partitionKey(), metadata.getRelWindowProperties(rank.getInput()));
    }

    /**
     * Flink's comparators find NaN equal to every number, so each floating key follows one that puts NaN on top. And it
     * takes a maximum only ever to rise, though it starts as NULL, which may be on top. A key that tests for NULL keeps it
     * from relying on that.
     */
    private record Order(RelNode input, RelCollation collation) {
        static Order of(RelNode input, RelCollation written) {
            RexBuilder rex = input.getCluster().getRexBuilder();
            List<RexNode> columns = new ArrayList<>(rex.identityProjects(input.getRowType()));
            List<String> names = new ArrayList<>(input.getRowType().getFieldNames());
            List<RelFieldCollation> keys = new ArrayList<>();
            for (RelFieldCollation key : written.getFieldCollations()) {
                RexNode column = columns.get(key.getFieldIndex());
                boolean floats = SqlTypeUtil.isApproximateNumeric(column.getType());
                if (floats
                        || (key.nullDirection == RelFieldCollation.NullDirection.FIRST
                                && !FlinkTypeFactory.isTimeIndicatorType(column.getType())
                                && startsAsNull(input, key))) {
                    keys.add(
                            floats
                                    ? key.withFieldIndex(columns.size())
                                    : new RelFieldCollation(columns.size(), RelFieldCollation.Direction.DESCENDING));
                    columns.add(floats ? isNaN(rex, column) : rex.makeCall(SqlStdOperatorTable.IS_NULL, column));
                    names.add("$order" + columns.size());
                }
                keys.add(key);
            }
            return columns.size() == Rels.width(input)
                    ? new Order(input, written)
                    : new Order(
                            FlinkLogicalCalc.create(
                                    input, RexProgram.create(input.getRowType(), columns, null, names, rex)),
                            RelCollations.of(keys));
        }

        private static boolean startsAsNull(RelNode input, RelFieldCollation key) {
            RelModifiedMonotonicity changes = FlinkRelMetadataQuery.reuseOrCreate(
                            input.getCluster().getMetadataQuery())
                    .getRelModifiedMonotonicity(input);
            return changes != null
                    && !NO_DIRECTION.contains(changes.fieldMonotonicities()[key.getFieldIndex()])
                    && Rels.column(input, key.getFieldIndex()).getType().isNullable();
        }

        private static RexNode isNaN(RexBuilder rex, RexNode number) {
            RelDataTypeFactory types = rex.getTypeFactory();
            RelDataType text = types.createTypeWithNullability(
                    types.createSqlType(SqlTypeName.VARCHAR, VarCharType.MAX_LENGTH),
                    number.getType().isNullable());
            return rex.makeCall(SqlStdOperatorTable.EQUALS, rex.makeCast(text, number), rex.makeLiteral("NaN"));
        }
    }

    private static RelNode select(RelNode input, IntStream columns, RelNode like) {
        List<RexNode> chosen =
                columns.mapToObj(column -> Rels.column(input, column)).toList();
        RexBuilder rex = input.getCluster().getRexBuilder();
        return FlinkLogicalCalc.create(
                input, RexProgram.create(input.getRowType(), chosen, null, like.getRowType(), rex));
    }
}
