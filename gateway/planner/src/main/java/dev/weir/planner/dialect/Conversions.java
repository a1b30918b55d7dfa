package dev.weir.planner.dialect;

import dev.weir.engine.scalar.Scalar;
import dev.weir.engine.scalar.TimeFunctions;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql2rel.SqlRexContext;
import org.apache.calcite.sql2rel.SqlRexConvertlet;
import org.apache.calcite.sql2rel.SqlRexConvertletTable;
import org.apache.flink.table.planner.calcite.FlinkConvertletTable;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Turns each validated call into an expression with PostgreSQL's meaning. Being done before the optimizer runs, it
 * holds for constants and columns alike, and a stored plan keeps it.
 */
final class Conversions implements SqlRexConvertletTable {
    private final OwnCalls own;
    private final Meanings meanings;
    private final WrittenConstants constants;
    private final Set<RexNode> finished = Collections.newSetFromMap(new IdentityHashMap<>());

    Conversions(OwnCalls own, WrittenConstants constants) {
        this.own = own;
        this.constants = constants;
        meanings = new Meanings(own);
    }

    @Override
    public @Nullable SqlRexConvertlet get(SqlCall written) {
        if (!Comparisons.isCoercion(written)
                && !SyntaxAmendments.isEpoch(written)
                && !SyntaxAmendments.isDistinctValue(written)
                && FlinkConvertletTable.INSTANCE.get(written) == null) {
            return null;
        }
        return (cx, call) -> {
            int mark = constants.mark();
            RexNode meant = convert(cx, call).accept(new Finisher());
            constants.note(mark, meant, call);
            return meant;
        };
    }

    private RexNode convert(SqlRexContext cx, SqlCall call) {
        if (SyntaxAmendments.isDistinctValue(call)) {
            RexNode value = cx.convertExpression(call.operand(0));
            return SqlTypeUtil.isApproximateNumeric(value.getType())
                    ? own.call(Scalar.UNSIGNED_ZERO, "", value.getType(), List.of(value))
                    : value;
        }
        RelDataType type = cx.getValidator().getValidatedNodeTypeIfKnown(call);
        RexNode converted = type == null ? null : convertTyped(cx, call, type);
        if (converted != null) {
            return converted;
        }
        SqlCall coerced = Comparisons.coerced(cx.getValidator(), call);
        RexNode stock = FlinkConvertletTable.INSTANCE.get(coerced).convertCall(cx, coerced);
        Draws.refuseCopies(stock, call);
        return Draws.marked(own, stock, call);
    }

    private @Nullable RexNode convertTyped(SqlRexContext cx, SqlCall call, RelDataType type) {
        if (Comparisons.isCoercion(call)) {
            return own.cast(false, cx.convertExpression(call.operand(0)), type);
        }
        if (SyntaxAmendments.isEpoch(call)) {
            return own.call(Scalar.EXTRACT, "EPOCH", type, List.of(cx.convertExpression(call.operand(1))));
        }
        if (call.getKind() == SqlKind.CAST || call.getOperator() == FlinkSqlOperatorTable.TRY_CAST) {
            return cast(cx, call, type);
        }
        if ((call.getKind() == SqlKind.FLOOR || call.getKind() == SqlKind.CEIL) && SqlTypeUtil.isInterval(type)) {
            throw Refusals.of(
                    call,
                    "FLOOR and CEIL take a number or a time, but not an interval.",
                    "Round its length, as in FLOOR(EXTRACT(EPOCH FROM i) / 3600) for whole hours.");
        }
        if (call.getKind() == SqlKind.TIMESTAMP_DIFF) {
            return difference(cx, call, type);
        }
        if (type.getSqlTypeName() == SqlTypeName.DATE
                && (call.getKind() == SqlKind.PLUS || call.getKind() == SqlKind.MINUS)) {
            call.getOperandList().forEach(operand -> requireWholeDays(cx, operand));
        }
        return null;
    }

    /** Calcite would cast a literal itself, and wrap or cut it. */
    private @Nullable RexNode cast(SqlRexContext cx, SqlCall call, RelDataType type) {
        SqlNode operand = call.operand(0);
        RelDataType from = cx.getValidator().getValidatedNodeTypeIfKnown(operand);
        if (from != null
                && SqlTypeUtil.isNumeric(from)
                && SqlTypeUtil.isInterval(type)
                && operand.getKind() != SqlKind.LITERAL) {
            throw Refusals.of(
                    call,
                    "Only a literal number can be cast to an interval.",
                    "Multiply, as in n * INTERVAL '1' HOUR.");
        }
        if (from == null
                || SqlUtil.isNullLiteral(operand, false)
                || !(call.operand(1) instanceof SqlDataTypeSpec target)) {
            return null;
        }
        if (type.getSqlTypeName() == SqlTypeName.FLOAT && SqlTypeUtil.isExactNumeric(from)) {
            return own.cast(false, cx.convertExpression(operand), type);
        }
        boolean wholeSeconds = type.getSqlTypeName() == SqlTypeName.TIME && SyntaxAmendments.precisionOf(target) == 0;
        if (!wholeSeconds && !OwnCalls.isOwnCast(from, type)) {
            return null;
        }
        RexNode value = cx.convertExpression(operand);
        if (call.getKind() == SqlKind.CAST && fits(value, type)) {
            return own.rex().makeCast(type, value);
        }
        RexNode cast = OwnCalls.isOwnCast(from, type) ? own.cast(call.getKind() != SqlKind.CAST, value, type) : value;
        return wholeSeconds ? own.call(Scalar.FLOOR, "SECOND", type, List.of(cast)) : cast;
    }

    /** Such a cast must stay a literal, since some arguments have to be one. */
    private static boolean fits(RexNode value, RelDataType type) {
        if (!(value instanceof RexLiteral literal && literal.getValue() instanceof BigDecimal number)
                || !SqlTypeUtil.isExactNumeric(value.getType())
                || !SqlTypeUtil.isExactNumeric(type)) {
            return false;
        }
        int wholeDigits = type.getPrecision() - type.getScale() - (SqlTypeUtil.isIntType(type) ? 1 : 0);
        return number.scale() <= type.getScale() && number.precision() - number.scale() <= wholeDigits;
    }

    private @Nullable RexNode difference(SqlRexContext cx, SqlCall call, RelDataType type) {
        String unit = SyntaxAmendments.unitOf(call.operand(0)).replace("SQL_TSI_", "");
        if (!TimeFunctions.hasFixedLength(unit)) {
            return null;
        }
        List<RexNode> ends = Comparisons.alike(
                        cx.getValidator(), call.getOperandList().subList(1, 3))
                .stream()
                .map(cx::convertExpression)
                .toList();
        return own.call(Scalar.UNITS_BETWEEN, unit, type, ends);
    }

    private static void requireWholeDays(SqlRexContext cx, SqlNode operand) {
        RelDataType type = cx.getValidator().getValidatedNodeTypeIfKnown(operand);
        if (type != null
                && SqlTypeUtil.isInterval(type)
                && type.getSqlTypeName().getEndUnit().compareTo(TimeUnit.DAY) > 0) {
            throw Refusals.of(
                    operand,
                    "A DATE plus or minus an interval is a DATE, which would lose the interval's time of day.",
                    "Write CAST(date AS TIMESTAMP) in place of the date.");
        }
    }

    /** Goes over the calls that one conversion made. Those of its operands have been finished already. */
    private final class Finisher extends RexShuttle {
        @Override
        public RexNode visitCall(RexCall call) {
            if (finished.contains(call)) {
                return call;
            }
            RexNode visited = super.visitCall(call);
            RexNode meant = visited instanceof RexCall rebuilt ? meanings.of(rebuilt) : visited;
            finished.add(meant);
            return meant;
        }

        @Override
        public RexNode visitOver(RexOver over) {
            return over;
        }

        @Override
        public RexNode visitSubQuery(RexSubQuery query) {
            return query;
        }
    }
}
