package dev.weir.planner.rule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexPatternFieldRef;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Parts an expression from what only its operator can work out: columns, and in {@code MATCH_RECOGNIZE} the rows and
 * aggregates of a pattern. Each of those is collected, and replaced by its place in the collection.
 */
final class OperatorReads extends RexShuttle {
    private static final Set<SqlOperator> OF_A_MATCH = Set.of(
            FlinkSqlOperatorTable.PREV,
            FlinkSqlOperatorTable.NEXT,
            FlinkSqlOperatorTable.FIRST,
            FlinkSqlOperatorTable.LAST,
            FlinkSqlOperatorTable.MATCH_ROWTIME,
            FlinkSqlOperatorTable.MATCH_PROCTIME,
            FlinkSqlOperatorTable.PROCTIME_MATERIALIZE);

    private final List<RexNode> values = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();
    private final List<String> names = new ArrayList<>();

    static boolean isRead(RexNode expression) {
        return expression instanceof RexInputRef
                || (expression instanceof RexFieldAccess field && field.getReferenceExpr() instanceof RexCorrelVariable)
                || (expression instanceof RexCall call
                        && (call.getOperator().isAggregator() || OF_A_MATCH.contains(call.getOperator())));
    }

    RexNode add(RexNode value, String name) {
        // By its text, since references to one column of different pattern variables count as equal.
        int place = places.computeIfAbsent(value.toString(), text -> values.size());
        if (place == values.size()) {
            values.add(value);
            names.add(name);
        }
        return new RexInputRef(place, value.getType());
    }

    List<RexNode> values() {
        return values;
    }

    RowType type() {
        LogicalType[] types = values.stream()
                .map(value -> FlinkTypeFactory.toLogicalType(value.getType()).copy(true))
                .toArray(LogicalType[]::new);
        return RowType.of(types, SqlValidatorUtil.uniquify(names, true).toArray(String[]::new));
    }

    @Override
    public RexNode visitInputRef(RexInputRef column) {
        return add(column, "value");
    }

    @Override
    public RexNode visitPatternFieldRef(RexPatternFieldRef column) {
        return add(column, column.getAlpha());
    }

    @Override
    public RexNode visitFieldAccess(RexFieldAccess field) {
        return isRead(field) ? add(field, field.getField().getName()) : super.visitFieldAccess(field);
    }

    @Override
    public RexNode visitCall(RexCall call) {
        if (call.isA(SqlKind.FINAL)) {
            return call.getOperands().get(0).accept(this);
        }
        return isRead(call) ? add(call, call.getOperator().getName().toLowerCase(Locale.ROOT)) : super.visitCall(call);
    }
}
