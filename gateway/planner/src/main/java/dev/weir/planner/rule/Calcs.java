package dev.weir.planner.rule;

import dev.weir.engine.operator.calc.CalcOperator;
import dev.weir.engine.operator.calc.ColumnView;
import dev.weir.engine.operator.calc.Expressions;
import dev.weir.engine.operator.calc.GuardedExpressions;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Joins;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.WeirNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.flink.table.data.BoxedWrapperRowData;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.codegen.CalcCodeGenerator$;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.InputProperty;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.utils.JavaScalaConversionUtil;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Compiles filters and projections, and makes the nodes that run them. */
record Calcs(RewriteContext context) {

    /** Only Flink's own operator can answer this function. */
    static boolean readsWatermark(Calc calc) {
        return calc.expressions().anyMatch(Calcs::readsWatermark);
    }

    private static boolean readsWatermark(RexNode expression) {
        return expression instanceof RexCall call
                && (call.getOperator().getName().equalsIgnoreCase("CURRENT_WATERMARK")
                        || call.getOperands().stream().anyMatch(Calcs::readsWatermark));
    }

    /**
     * @param keyColumns where the input is corrected in place: the columns by which a row is deleted
     * @param source the stream to blame for a row that fails, or empty
     */
    ExecNode<?> guard(
            Calc calc, Rewritten input, @Nullable Set<Integer> keyColumns, String description, String source) {
        RowType inputType = Nodes.rowType(input.node());
        if (calc.onlySelects() && keyColumns == null) {
            return unguarded(calc, input.node(), description);
        }
        if (calc.changesNothing(inputType)) {
            return input.node();
        }
        if (readsWatermark(calc)) {
            return unguarded(calc.map(context.exactArithmetic()), input.node(), description);
        }
        Calc typed = keyColumns == null ? calc : withNullableOutput(calc);
        return WeirNode.chained(
                description,
                typed.output(),
                input.node(),
                planner -> new CalcOperator(
                        compileGuarded(typed, inputType, input.columnsWithoutTrace(), source),
                        keyColumns == null ? null : compile(keepOnly(keyColumns, typed), inputType)));
    }

    /** For moving columns about, which cannot fail. */
    ExecNode<?> unguarded(Calc calc, ExecNode<?> input, String description) {
        if (calc.changesNothing(Nodes.rowType(input))) {
            return input;
        }
        if (calc.onlySelects()) {
            int[] columns = calc.projection().stream()
                    .mapToInt(column -> ((RexInputRef) column).getIndex())
                    .toArray();
            return WeirNode.chained(description, calc.output(), input, planner -> new ColumnView(columns));
        }
        return Nodes.connect(
                new StreamExecCalc(
                        context.config(),
                        calc.projection(),
                        calc.condition(),
                        InputProperty.DEFAULT,
                        calc.output(),
                        description),
                input);
    }

    /** What a pair must pass in one of Weir's own joins, beyond having equal keys; null if nothing. */
    @Nullable
    GuardedExpressions conditionOf(ExecNode<?> join) {
        String source = context.plan().soleSource(join);
        RowType pair = Joins.pairColumns(join);
        return Objects.requireNonNull(Joins.specOf(join))
                .getNonEquiCondition()
                .map(test -> compileGuarded(new Calc(List.of(), test, new RowType(List.of())), pair, pair, source))
                .orElse(null);
    }

    GuardedExpressions compileGuarded(Calc calc, RowType input, RowType shown, String source) {
        return new GuardedExpressions(compile(calc, input), withPlainNames(shown), source, context.setsBadRowsAside());
    }

    /** A column that the query did not name is shown by its number, and not by a name that the planner made up. */
    private static RowType withPlainNames(RowType row) {
        List<String> names = IntStream.range(0, row.getFieldCount())
                .mapToObj(
                        i -> row.getFieldNames().get(i).replaceFirst("(EXPR|w\\d+|(?<![^.]))\\$.*", "column" + (i + 1)))
                .toList();
        return RowType.of(
                row.getChildren().toArray(LogicalType[]::new),
                SqlValidatorUtil.uniquify(names, true).toArray(String[]::new));
    }

    Expressions compile(Calc written, RowType input) {
        Calc calc = written.map(context.exactArithmetic()).map(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                // The stock form reads the clock through an operator, which a plain function does not have.
                return call.getOperator() == FlinkSqlOperatorTable.PROCTIME_MATERIALIZE
                        ? context.rex().makeCall(call.getType(), FlinkSqlOperatorTable.CURRENT_ROW_TIMESTAMP, List.of())
                        : super.visitCall(call);
            }
        });
        return new Expressions(CalcCodeGenerator$.MODULE$.generateFunction(
                input,
                "WeirCalc",
                withTimesAsComputed(calc, input),
                BoxedWrapperRowData.class,
                JavaScalaConversionUtil.toScala(calc.projection()),
                Option.apply(calc.condition()),
                context.config(),
                context.planner().getFlinkContext().getClassLoader()));
    }

    /** For a reader, whose rows are sent on uncopied also where there is no projection. */
    Expressions compileSharingTexts(Calc calc, RowType input) {
        List<RexNode> projection = new ArrayList<>(calc.projection());
        int[] to = IntStream.range(0, projection.size())
                .filter(i ->
                        projection.get(i) instanceof RexInputRef column && SqlTypeUtil.isCharacter(column.getType()))
                .toArray();
        int[] from = IntStream.of(to)
                .map(i -> ((RexInputRef) projection.get(i)).getIndex())
                .toArray();
        IntStream.of(to)
                .forEach(i -> projection.set(i, nullOf(calc.output().getFields().get(i))));
        return compile(withNullableOutput(new Calc(projection, calc.condition(), calc.output())), input)
                .sharingTexts(from, to);
    }

    /** A plan that Flink 2.2 stored calls every column of times a TIME(0), which the generator would not fill. */
    private static RowType withTimesAsComputed(Calc calc, RowType input) {
        LogicalType[] types = calc.output().getChildren().toArray(LogicalType[]::new);
        for (int i = 0; i < types.length; i++) {
            RexNode value = calc.projection().get(i);
            if (LogicalTypeChecks.hasNested(types[i], type -> type.is(LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE))) {
                types[i] = value instanceof RexInputRef column
                        ? input.getTypeAt(column.getIndex())
                        : FlinkTypeFactory.toLogicalType(value.getType());
            }
        }
        return RowType.of(types, calc.output().getFieldNames().toArray(String[]::new));
    }

    RexNode nullOf(RowType.RowField field) {
        return context.rex().makeNullLiteral(context.types().createFieldTypeFromLogicalType(field.getType()));
    }

    private Calc keepOnly(Set<Integer> columns, Calc calc) {
        List<RexNode> projection = IntStream.range(0, calc.projection().size())
                .mapToObj(i -> columns.contains(i)
                        ? calc.projection().get(i)
                        : nullOf(calc.output().getFields().get(i)))
                .toList();
        // A condition, because the generator refuses a projection that happens to change nothing.
        return new Calc(projection, context.rex().makeLiteral(true), calc.output());
    }

    private static Calc withNullableOutput(Calc calc) {
        List<RowType.RowField> fields = calc.output().getFields().stream()
                .map(field ->
                        new RowType.RowField(field.getName(), field.getType().copy(true)))
                .toList();
        return new Calc(calc.projection(), calc.condition(), new RowType(fields));
    }
}
