package dev.weir.planner.lookup;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Finds, among a join's conditions, the values by which rows of its table can be looked up. Flink takes only a bare
 * column of each side, of one type.
 *
 * @param values by the number of the table's column; each is an expression over the stream's row
 * @param remaining the conditions that rows found by those values must still meet
 */
record LookupKeys(Map<Integer, RexNode> values, List<RexNode> remaining) {
    /** @param conditions over the stream's {@code width} columns and then those of the table's scan */
    static LookupKeys in(RexBuilder rex, List<RexNode> conditions, int width) {
        Map<Integer, RexNode> values = new TreeMap<>();
        List<RexNode> remaining = new ArrayList<>(conditions);
        for (RexNode condition : conditions) {
            for (int side = 0; side < 2 && condition.isA(SqlKind.EQUALS); side++) {
                List<RexNode> operands = ((RexCall) condition).getOperands();
                RexNode value = operands.get(1 - side);
                if (beforeWidening(operands.get(side)) instanceof RexInputRef column
                        && column.getIndex() >= width
                        && !values.containsKey(column.getIndex() - width)
                        && RelOptUtil.InputFinder.bits(value).length() <= width
                        && RexUtil.isDeterministic(value)) {
                    if (isAlike(rex, value.getType(), column.getType())) {
                        values.put(column.getIndex() - width, value);
                        remaining.remove(condition);
                    } else if (isOfOneFamily(value.getType(), column.getType())) {
                        // The condition stays, and turns away a row that only a narrowed value matches.
                        values.put(column.getIndex() - width, converted(rex, value, column.getType()));
                    }
                }
            }
        }
        return new LookupKeys(values, remaining);
    }

    /** Whether different rows of the stream look for different rows of the table. */
    boolean dependOnTheStream() {
        return values.values().stream().anyMatch(RexUtil::containsInputRef);
    }

    /** What a cast that loses nothing is applied to. */
    private static RexNode beforeWidening(RexNode value) {
        if (value instanceof RexCall cast && cast.isA(SqlKind.CAST)) {
            RexNode operand = cast.getOperands().get(0);
            if (holdsAllOf(cast.getType(), operand.getType())) {
                return beforeWidening(operand);
            }
        }
        return value;
    }

    private static boolean holdsAllOf(RelDataType wide, RelDataType narrow) {
        if (SqlTypeUtil.isExactNumeric(wide) && SqlTypeUtil.isExactNumeric(narrow)) {
            return wide.getScale() >= narrow.getScale() && greatest(wide).compareTo(greatest(narrow)) >= 0;
        }
        return (wide.getSqlTypeName() == narrow.getSqlTypeName() && wide.getPrecision() >= narrow.getPrecision())
                || (wide.getSqlTypeName() == SqlTypeName.VARCHAR
                        && SqlTypeUtil.isCharacter(narrow)
                        && wide.getPrecision() >= narrow.getPrecision())
                || (wide.getSqlTypeName() == SqlTypeName.TIMESTAMP && SqlTypeUtil.isDate(narrow));
    }

    static boolean isAlike(RexBuilder rex, RelDataType value, RelDataType column) {
        return (SqlTypeUtil.isCharacter(value) && SqlTypeUtil.isCharacter(column))
                || SqlTypeUtil.equalSansNullability(rex.getTypeFactory(), value, column);
    }

    private static boolean isOfOneFamily(RelDataType value, RelDataType column) {
        return holdsAllOf(column, value)
                || holdsAllOf(value, column)
                || (SqlTypeUtil.isExactNumeric(value) && SqlTypeUtil.isNumeric(column));
    }

    /** Zero stands in for a number that is out of the type's range. */
    private static RexNode converted(RexBuilder rex, RexNode value, RelDataType type) {
        RelDataType nullable = rex.getTypeFactory().createTypeWithNullability(type, true);
        if (!SqlTypeUtil.isExactNumeric(type) || holdsAllOf(type, value.getType())) {
            return rex.makeCast(nullable, value);
        }
        BigDecimal greatest = greatest(type);
        BigDecimal least = SqlTypeUtil.isDecimal(type)
                ? greatest.negate()
                : greatest.negate().subtract(BigDecimal.ONE);
        RexNode fits = rex.makeCall(
                SqlStdOperatorTable.AND,
                rex.makeCall(SqlStdOperatorTable.GREATER_THAN_OR_EQUAL, value, rex.makeExactLiteral(least, type)),
                rex.makeCall(SqlStdOperatorTable.LESS_THAN_OR_EQUAL, value, rex.makeExactLiteral(greatest, type)));
        return rex.makeCast(
                nullable, rex.makeCall(SqlStdOperatorTable.CASE, fits, value, rex.makeZeroLiteral(value.getType())));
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
