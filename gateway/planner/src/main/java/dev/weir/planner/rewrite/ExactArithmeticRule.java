package dev.weir.planner.rewrite;

import dev.weir.engine.calc.ExactOperation;
import dev.weir.engine.calc.ExactOperation.Kind;
import java.math.BigDecimal;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.catalog.ContextResolvedFunction;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Replaces the arithmetic and casts that Flink lets wrap around or turn into NULL by ones that fail instead. */
final class ExactArithmeticRule extends RexShuttle {
    private final RewriteContext context;

    ExactArithmeticRule(RewriteContext context) {
        this.context = context;
    }

    @Override
    public RexNode visitCall(RexCall written) {
        RexNode visited = super.visitCall(written);
        if (!(visited instanceof RexCall call)
                || !SqlTypeUtil.isExactNumeric(call.getType())
                || !call.getOperands().stream().allMatch(operand -> SqlTypeUtil.isNumeric(operand.getType()))) {
            return visited;
        }
        if (call.isA(SqlKind.MINUS_PREFIX) && SqlTypeUtil.isIntType(call.getType())) {
            RexNode zero = context.rex().makeExactLiteral(BigDecimal.ZERO);
            return exact(Kind.MINUS, List.of(zero, call.getOperands().get(0)), call.getType());
        }
        Kind kind = riskyKind(call);
        return kind == null ? call : exact(kind, call.getOperands(), call.getType());
    }

    private static @Nullable Kind riskyKind(RexCall call) {
        RelDataType type = call.getType();
        boolean whole = SqlTypeUtil.isIntType(type);
        // A decimal result is given as many digits as it may need, unless that is more than there are.
        boolean cramped = whole || type.getPrecision() == DecimalType.MAX_PRECISION;
        return switch (call.getKind()) {
            case PLUS -> cramped ? Kind.PLUS : null;
            case MINUS -> cramped ? Kind.MINUS : null;
            case TIMES -> cramped ? Kind.TIMES : null;
            case DIVIDE -> cramped && !whole ? Kind.DIVIDE : null;
            case CAST ->
                call.getOperator().getName().equals("CAST")
                                && narrows(call.getOperands().get(0).getType(), type)
                        ? Kind.CAST
                        : null;
            default -> null;
        };
    }

    private static boolean narrows(RelDataType from, RelDataType to) {
        if (!SqlTypeUtil.isExactNumeric(from)) {
            return true;
        }
        int spareDigits = (to.getPrecision() - to.getScale()) - (from.getPrecision() - from.getScale());
        // Rounding can carry into a further digit, and an integer type does not fill its last one.
        boolean needsSpare =
                SqlTypeUtil.isDecimal(from) && (SqlTypeUtil.isIntType(to) || to.getScale() < from.getScale());
        return spareDigits < (needsSpare ? 1 : 0);
    }

    private RexNode exact(Kind kind, List<RexNode> operands, RelDataType type) {
        List<LogicalType> operandTypes = operands.stream()
                .map(operand -> FlinkTypeFactory.toLogicalType(operand.getType()))
                .toList();
        var function = new ExactOperation(kind, operandTypes, FlinkTypeFactory.toLogicalType(type));
        var operator = BridgingSqlFunction.of(
                context.planner().getFlinkContext(), context.types(), ContextResolvedFunction.anonymous(function));
        return context.rex().makeCall(type, operator, operands);
    }
}
