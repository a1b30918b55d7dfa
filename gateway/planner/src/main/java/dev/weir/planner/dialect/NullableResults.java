package dev.weir.planner.dialect;

import java.util.Locale;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Gives an argument a type that can be NULL where Calcite would wrongly type the result as never NULL: in the grand total
 * of grouping sets, which may be of no rows (CALCITE-7134), and in a LAG with a default, which may find a NULL.
 */
final class NullableResults {
    /** Those that take their type from their argument. */
    private static final Set<String> AGGREGATES = Set.of("MIN", "MAX", "FIRST_VALUE", "LAST_VALUE");

    private NullableResults() {}

    static void amend(SqlCall call) {
        if (call instanceof SqlSelect select && hasOne(select)) {
            allowNull(select.getSelectList());
            allowNull(select.getHaving());
        } else if (call instanceof SqlOrderBy sorted && hasOne(sorted.query)) {
            // After DISTINCT, these must be spelled as the select list spells them.
            allowNull(sorted.orderList);
        } else if (call.getOperator().getName().equalsIgnoreCase("LAG")
                && call.operandCount() == 3
                && !SqlUtil.isNullLiteral(call.operand(2), true)) {
            makeNullable(call, 2);
        }
    }

    private static boolean hasOne(SqlNode query) {
        if (query instanceof SqlWith with) {
            return hasOne(with.body);
        }
        SqlNodeList groups = query instanceof SqlSelect select ? select.getGroup() : null;
        return groups != null && !groups.isEmpty() && groups.stream().allMatch(NullableResults::hasEmptySet);
    }

    private static boolean hasEmptySet(SqlNode group) {
        return switch (group.getKind()) {
            case ROLLUP, CUBE -> true;
            case GROUPING_SETS -> ((SqlCall) group).getOperandList().stream().anyMatch(NullableResults::hasEmptySet);
            default -> group instanceof SqlNodeList columns && columns.isEmpty();
        };
    }

    private static void allowNull(@Nullable SqlNode node) {
        if (node instanceof SqlNodeList list) {
            list.forEach(NullableResults::allowNull);
        } else if (node instanceof SqlCall call && !call.isA(SqlKind.QUERY)) {
            call.getOperandList().forEach(NullableResults::allowNull);
            if (call.operandCount() == 1
                    && AGGREGATES.contains(call.getOperator().getName().toUpperCase(Locale.ROOT))) {
                makeNullable(call, 0);
            }
        }
    }

    private static void makeNullable(SqlCall call, int operand) {
        SqlNode value = call.operand(operand);
        SqlParserPos place = value.getParserPosition();
        SqlNodeList always = SqlNodeList.of(SqlLiteral.createBoolean(true, place));
        call.setOperand(operand, SqlCase.createSwitched(place, null, always, SqlNodeList.of(value), null));
    }
}
