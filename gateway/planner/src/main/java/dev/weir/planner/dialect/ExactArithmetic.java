package dev.weir.planner.dialect;

import dev.weir.engine.function.ExactNumbers;
import dev.weir.engine.function.ExactOperation;
import dev.weir.engine.function.ExactOperation.Kind;
import dev.weir.engine.function.FloatingComparison;
import dev.weir.engine.function.FloatingOperation;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.catalog.ContextResolvedFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.planner.calcite.FlinkContext;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the arithmetic and casts that Flink lets wrap around or turn into NULL by ones that fail instead, and
 * compares doubles as PostgreSQL does. The optimizer must see the plain operators, so this is done only to what is
 * about to be compiled.
 */
public final class ExactArithmetic extends RexShuttle {
    private final FlinkContext context;
    private final RexBuilder rex;
    private final OwnCalls own;
    private final boolean released;

    public ExactArithmetic(FlinkContext context, RexBuilder rex) {
        this.context = context;
        this.rex = rex;
        own = new OwnCalls(context, rex);
        released = Dialect.isReleased(context.getTableConfig());
    }

    @Override
    public RexNode visitCall(RexCall written) {
        if (!released
                && written.isA(SqlKind.SEARCH)
                && isFloating(written.getOperands().get(0))) {
            return RexUtil.expandSearch(rex, null, written).accept(this);
        }
        RexNode visited = super.visitCall(written);
        if (!(visited instanceof RexCall call)) {
            return visited;
        }
        if (!released && OwnCalls.isOwnCast(call)) {
            return own.cast(call);
        }
        if (!call.getOperands().stream().allMatch(operand -> SqlTypeUtil.isNumeric(operand.getType()))) {
            return call;
        }
        if (SqlTypeUtil.isExactNumeric(call.getType())) {
            return exact(call);
        }
        return released || call.getOperands().stream().noneMatch(ExactArithmetic::isFloating) ? call : floating(call);
    }

    private RexNode exact(RexCall call) {
        RelDataType type = call.getType();
        List<RexNode> operands = call.getOperands();
        Kind kind = riskyKind(call);
        if (call.isA(SqlKind.MINUS_PREFIX) && SqlTypeUtil.isIntType(type)) {
            kind = Kind.MINUS;
            operands = List.of(rex.makeExactLiteral(BigDecimal.ZERO), operands.get(0));
        }
        return kind == null
                ? call
                : call(
                        new ExactOperation(kind, typesOf(operands), FlinkTypeFactory.toLogicalType(type)),
                        type,
                        operands);
    }

    private static @Nullable Kind riskyKind(RexCall call) {
        RelDataType type = call.getType();
        boolean whole = SqlTypeUtil.isIntType(type);
        String name = call.getOperator().getName();
        if (name.equals("CAST")) {
            LogicalType from = typesOf(call.getOperands()).get(0);
            return ExactNumbers.mayNotFit(from, FlinkTypeFactory.toLogicalType(type)) ? Kind.CAST : null;
        }
        if (whole && name.equals("ABS")) {
            return Kind.ABS;
        }
        // Of whole quotients, only the least number's by -1 overflows.
        if (whole
                && call.isA(SqlKind.DIVIDE)
                && RexUtil.removeCast(call.getOperands().get(1)) instanceof RexLiteral divisor
                && divisor.getValue() instanceof BigDecimal number
                && number.signum() > 0) {
            return null;
        }
        // A decimal result is given as many digits as it may need, unless that is more than there are.
        return whole || type.getPrecision() == DecimalType.MAX_PRECISION ? arithmeticOf(call) : null;
    }

    private static @Nullable Kind arithmeticOf(RexCall call) {
        return switch (call.getKind()) {
            case PLUS -> Kind.PLUS;
            case MINUS -> Kind.MINUS;
            case TIMES -> Kind.TIMES;
            case DIVIDE -> Kind.DIVIDE;
            default -> null;
        };
    }

    private RexNode floating(RexCall call) {
        Kind kind = arithmeticOf(call);
        if (kind != null) {
            List<RexNode> operands = doubles(call);
            LogicalType result = FlinkTypeFactory.toLogicalType(call.getType());
            return call(new FloatingOperation(kind, typesOf(operands), result), call.getType(), operands);
        }
        return switch (call.getKind()) {
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                comparison(call);
            case IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM -> distinctness(call);
            default -> call;
        };
    }

    private RexNode comparison(RexCall call) {
        List<RexNode> operands = doubles(call);
        boolean constantFirst = call.getOperands().get(0) instanceof RexLiteral;
        if (!constantFirst && !(call.getOperands().get(1) instanceof RexLiteral)) {
            RelDataType order = rex.getTypeFactory()
                    .createTypeWithNullability(rex.getTypeFactory().createSqlType(SqlTypeName.INTEGER), true);
            return rex.makeCall(
                    call.getType(),
                    call.getOperator(),
                    List.of(call(new FloatingComparison(), order, operands), rex.makeExactLiteral(BigDecimal.ZERO)));
        }
        // A literal is never NaN, so Java's answer is wrong only where NaN on the other side should be the greater.
        SqlKind kind = constantFirst ? call.getKind().reverse() : call.getKind();
        if (kind != SqlKind.GREATER_THAN && kind != SqlKind.GREATER_THAN_OR_EQUAL) {
            return call.clone(call.getType(), operands);
        }
        RexNode opposite = rex.makeCall(
                kind == SqlKind.GREATER_THAN ? SqlStdOperatorTable.LESS_THAN_OR_EQUAL : SqlStdOperatorTable.LESS_THAN,
                operands.get(constantFirst ? 1 : 0),
                operands.get(constantFirst ? 0 : 1));
        return rex.makeCall(call.getType(), SqlStdOperatorTable.NOT, List.of(opposite));
    }

    private RexNode distinctness(RexCall call) {
        RexNode same = rex.makeCall(
                SqlStdOperatorTable.OR,
                rex.makeCall(
                        SqlStdOperatorTable.AND,
                        call.getOperands().stream()
                                .map(operand -> rex.makeCall(SqlStdOperatorTable.IS_NULL, operand))
                                .toList()),
                comparison((RexCall) rex.makeCall(SqlStdOperatorTable.EQUALS, call.getOperands())));
        return rex.makeCall(
                call.isA(SqlKind.IS_DISTINCT_FROM) ? SqlStdOperatorTable.IS_NOT_TRUE : SqlStdOperatorTable.IS_TRUE,
                same);
    }

    private List<RexNode> doubles(RexCall call) {
        return call.getOperands().stream()
                .map(operand -> operand.getType().getSqlTypeName() == SqlTypeName.DOUBLE
                        ? operand
                        : rex.makeAbstractCast(own.type(SqlTypeName.DOUBLE, operand), operand, false))
                .toList();
    }

    private static boolean isFloating(RexNode node) {
        return SqlTypeUtil.isApproximateNumeric(node.getType());
    }

    private static List<LogicalType> typesOf(List<RexNode> operands) {
        return operands.stream()
                .map(operand -> FlinkTypeFactory.toLogicalType(operand.getType()))
                .toList();
    }

    private RexNode call(ScalarFunction function, RelDataType type, List<RexNode> operands) {
        var operator = BridgingSqlFunction.of(
                context, (FlinkTypeFactory) rex.getTypeFactory(), ContextResolvedFunction.anonymous(function));
        return rex.makeCall(type, operator, operands);
    }
}
