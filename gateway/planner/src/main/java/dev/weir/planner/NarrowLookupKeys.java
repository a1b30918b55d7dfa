package dev.weir.planner;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelHomogeneousShuttle;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Snapshot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;

/**
 * Lets a lookup find a column by a wider number, such as an {@code integer} by a {@code BIGINT}. Flink would cast the
 * column, and then have no key to look up. So the key is also compared in the column's own type. The comparison as it
 * was written stays, and turns away a row that only the narrowed key matches.
 */
final class NarrowLookupKeys extends RelHomogeneousShuttle {
    @Override
    public RelNode visit(RelNode node) {
        RelNode visited = super.visit(node);
        if (!(visited instanceof Filter filter
                && filter.getInput() instanceof Snapshot snapshot
                && FlinkTypeFactory.isProctimeIndicatorType(snapshot.getPeriod().getType()))) {
            return visited;
        }
        RexBuilder rex = filter.getCluster().getRexBuilder();
        List<RexNode> conditions = new ArrayList<>();
        for (RexNode condition : RelOptUtil.conjunctions(filter.getCondition())) {
            conditions.add(condition);
            if (condition instanceof RexCall equality && equality.isA(SqlKind.EQUALS)) {
                for (int side = 0; side < 2; side++) {
                    RexNode key = equality.getOperands().get(1 - side);
                    if (widened(equality.getOperands().get(side)) instanceof RexInputRef column
                            && !RexUtil.containsInputRef(key)
                            && RexUtil.containsCorrelation(key)
                            && isNarrower(column.getType(), key.getType())) {
                        conditions.add(
                                rex.makeCall(SqlStdOperatorTable.EQUALS, column, narrowed(rex, key, column.getType())));
                    }
                }
            }
        }
        return filter.copy(filter.getTraitSet(), snapshot, RexUtil.composeConjunction(rex, conditions));
    }

    /** What a cast that loses nothing is applied to. */
    private static RexNode widened(RexNode value) {
        if (value instanceof RexCall cast && cast.isA(SqlKind.CAST) && SqlTypeUtil.isExactNumeric(cast.getType())) {
            RexNode operand = cast.getOperands().get(0);
            if (SqlTypeUtil.isExactNumeric(operand.getType()) && !isNarrower(cast.getType(), operand.getType())) {
                return operand;
            }
        }
        return value;
    }

    private static boolean isNarrower(RelDataType column, RelDataType key) {
        return SqlTypeUtil.isExactNumeric(column)
                && SqlTypeUtil.isExactNumeric(key)
                && (column.getScale() < key.getScale() || greatest(column).compareTo(greatest(key)) < 0);
    }

    /** Zero stands in for a key that is out of the type's range. */
    private static RexNode narrowed(RexBuilder rex, RexNode key, RelDataType type) {
        BigDecimal greatest = greatest(type);
        BigDecimal least = SqlTypeUtil.isDecimal(type)
                ? greatest.negate()
                : greatest.negate().subtract(BigDecimal.ONE);
        RexNode fits = rex.makeCall(
                SqlStdOperatorTable.AND,
                rex.makeCall(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, key, rex.makeExactLiteral(least, type)),
                rex.makeCall(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, key, rex.makeExactLiteral(greatest, type)));
        return rex.makeCast(
                rex.getTypeFactory().createTypeWithNullability(type, true),
                rex.makeCall(SqlStdOperatorTable.CASE, fits, key, rex.makeZeroLiteral(key.getType())));
    }

    private static BigDecimal greatest(RelDataType type) {
        return switch (type.getSqlTypeName()) {
            case TINYINT -> BigDecimal.valueOf(Byte.MAX_VALUE);
            case SMALLINT -> BigDecimal.valueOf(Short.MAX_VALUE);
            case INTEGER -> BigDecimal.valueOf(Integer.MAX_VALUE);
            case BIGINT -> BigDecimal.valueOf(Long.MAX_VALUE);
            default ->
                new BigDecimal(BigInteger.TEN.pow(type.getPrecision()).subtract(BigInteger.ONE), type.getScale());
        };
    }
}
