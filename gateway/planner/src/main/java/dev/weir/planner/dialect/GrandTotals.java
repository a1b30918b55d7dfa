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
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * The grand total of grouping sets may be of no rows, but Calcite types its aggregates as if every group had some
 * (CALCITE-7134). So their arguments are given a type that can be NULL.
 */
final class GrandTotals {
    /** Those that take their type from their argument. */
    private static final Set<String> AGGREGATES = Set.of("MIN", "MAX", "FIRST_VALUE", "LAST_VALUE");

    private GrandTotals() {}

    static void amend(SqlCall query) {
        if (query instanceof SqlSelect select && hasOne(select)) {
            allowNull(select.getSelectList());
            allowNull(select.getHaving());
        } else if (query instanceof SqlOrderBy sorted && hasOne(sorted.query)) {
            // After DISTINCT, these must be spelled as the select list spells them.
            allowNull(sorted.orderList);
        }
    }

    private static boolean hasOne(SqlNode query) {
        if (query instanceof SqlWith with) {
            return hasOne(with.body);
        }
        SqlNodeList groups = query instanceof SqlSelect select ? select.getGroup() : null;
        return groups != null && !groups.isEmpty() && groups.stream().allMatch(GrandTotals::hasEmptySet);
    }

    private static boolean hasEmptySet(SqlNode group) {
        return switch (group.getKind()) {
            case ROLLUP, CUBE -> true;
            case GROUPING_SETS -> ((SqlCall) group).getOperandList().stream().anyMatch(GrandTotals::hasEmptySet);
            default -> group instanceof SqlNodeList columns && columns.isEmpty();
        };
    }

    private static void allowNull(@Nullable SqlNode node) {
        if (node instanceof SqlNodeList list) {
            list.forEach(GrandTotals::allowNull);
        } else if (node instanceof SqlCall call && !call.isA(SqlKind.QUERY)) {
            call.getOperandList().forEach(GrandTotals::allowNull);
            if (call.operandCount() == 1
                    && AGGREGATES.contains(call.getOperator().getName().toUpperCase(Locale.ROOT))) {
                SqlNode value = call.operand(0);
                SqlParserPos place = value.getParserPosition();
                SqlNodeList always = SqlNodeList.of(SqlLiteral.createBoolean(true, place));
                call.setOperand(0, SqlCase.createSwitched(place, null, always, SqlNodeList.of(value), null));
            }
        }
    }
}
