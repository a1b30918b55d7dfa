package dev.weir.planner.dialect;

import dev.weir.engine.error.WeirException;
import dev.weir.engine.operator.calc.Expressions;
import dev.weir.engine.scalar.Scalar;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexExecutor;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.TaskInfoImpl;
import org.apache.flink.api.common.functions.util.RuntimeUDFContext;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.planner.calcite.FlinkContext;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.codegen.CalcCodeGenerator$;
import org.apache.flink.table.planner.codegen.ExpressionReducer;
import org.apache.flink.table.planner.utils.JavaScalaConversionUtil;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import scala.Option;

/** Works out constants for the optimizer, with the arithmetic that columns get. */
record Folding(FlinkContext context, RexBuilder rex) implements RexExecutor {
    /** What fails is left as it is, since the optimizer may have taken it from a branch that no row reaches. */
    @Override
    public void reduce(RexBuilder builder, List<RexNode> constants, List<RexNode> values) {
        List<RexNode> exact = new ExactArithmetic(context, rex)
                .apply(constants).stream().map(this::inLiteralYears).toList();
        List<RexNode> reduced = new ArrayList<>();
        try {
            new ExpressionReducer(context.getTableConfig(), context.getClassLoader(), false)
                    .reduce(builder, exact, reduced);
        } catch (ArithmeticException | ClassCastException | NumberFormatException | NullPointerException noLiteral) {
            // Flink throws these for a divisor that is zero, NULL or no literal, and for a FLOAT that is not finite.
            reduced = exact;
        }
        for (int i = 0; i < constants.size(); i++) {
            RexNode constant = constants.get(i);
            RexNode value = reduced.get(i);
            boolean failed = value.equals(exact.get(i));
            requireReadable(constant, failed);
            values.add(failed || mayHaveChanged(constant, value) ? constant : value);
        }
    }

    /** A literal would keep only the last four digits of a year. */
    private RexNode inLiteralYears(RexNode constant) {
        return constant instanceof RexCall && SqlTypeUtil.isDatetime(constant.getType())
                ? new OwnCalls(context, rex).call(Scalar.IN_LITERAL_YEARS, "", constant.getType(), List.of(constant))
                : constant;
    }

    /** A literal can't hold -0, and keeps only seven digits of a FLOAT. */
    private static boolean mayHaveChanged(RexNode constant, RexNode value) {
        if (value.getType().getSqlTypeName() == SqlTypeName.FLOAT) {
            return true;
        }
        return SqlTypeUtil.isApproximateNumeric(value.getType())
                && value instanceof RexLiteral literal
                && literal.getValue() instanceof BigDecimal number
                && number.signum() == 0
                && constant.toString().contains("-");
    }

    /** Calcite casts the words in an {@code IN} list by itself, so this is where they are first seen. */
    private void requireReadable(RexNode constant, boolean failed) {
        if (!(constant instanceof RexCall cast && cast.isA(SqlKind.CAST) && OwnCalls.isOwnCast(cast))
                || !(cast.getOperands().get(0) instanceof RexLiteral literal)
                || !SqlTypeUtil.isCharacter(literal.getType())
                || literal.isNull()) {
            return;
        }
        String text = RexLiteral.stringValue(literal);
        Optional<WeirException> failure = failed ? failureOf(List.of(constant)) : Optional.empty();
        if (failure.isPresent()) {
            throw failure.get().near(text);
        }
    }

    Optional<WeirException> failureOf(List<RexNode> constants) {
        Expressions expressions;
        try {
            expressions = compile(constants);
        } catch (Exception unsupported) {
            // Some calls mean something only in their place. Flink reports those that it really can't compile.
            return Optional.empty();
        }
        try {
            expressions.apply(new GenericRowData(0));
            return Optional.empty();
        } catch (WeirException failure) {
            return Optional.of(failure);
        }
    }

    private Expressions compile(List<RexNode> constants) throws Exception {
        RowType result = RowType.of(constants.stream()
                .map(constant -> FlinkTypeFactory.toLogicalType(constant.getType()))
                .toArray(LogicalType[]::new));
        var expressions = new Expressions(CalcCodeGenerator$.MODULE$.generateFunction(
                RowType.of(),
                "WeirConstants",
                result,
                GenericRowData.class,
                JavaScalaConversionUtil.toScala(new ExactArithmetic(context, rex).apply(constants)),
                Option.empty(),
                context.getTableConfig(),
                context.getClassLoader()));
        expressions.open(new RuntimeUDFContext(
                new TaskInfoImpl("constants", 1, 0, 1, 0),
                context.getClassLoader(),
                new ExecutionConfig(),
                new HashMap<>(),
                new HashMap<>(),
                UnregisteredMetricsGroup.createOperatorMetricGroup()));
        return expressions;
    }
}
