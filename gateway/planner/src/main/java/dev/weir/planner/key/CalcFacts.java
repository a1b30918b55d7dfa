package dev.weir.planner.key;

import dev.weir.planner.graph.Calc;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptPredicateList;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSimplify;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;

/** Follows a key through a filter and a projection. */
final class CalcFacts {
    private final Calc calc;
    private final RexBuilder rex;

    CalcFacts(Calc calc, RexBuilder rex) {
        this.calc = calc;
        this.rex = rex;
    }

    RowFacts after(RowFacts input) {
        Set<Integer> fixed = new HashSet<>(input.constants());
        fixed.addAll(columnsFixedByCondition());
        RowFacts output = input.withConstants(fixed).moved(this::placesOf);

        Set<Integer> constants = new HashSet<>(output.constants());
        outputColumns()
                .filter(i -> plain(calc.projection().get(i)) instanceof RexLiteral)
                .forEach(constants::add);
        output = output.withConstants(constants)
                .withWindow(input.window() == null ? null : input.window().map(this::followBound));
        return input.key() == null
                ? output
                : output.withKey(
                        input.key().stream().map(part -> follow(part, fixed)).toList());
    }

    private KeyPart follow(KeyPart part, Set<Integer> fixed) {
        KeyPart moved = part.moved(this::placesOf);
        if (!moved.isDropped() || part.isDropped()) {
            return moved;
        }
        if (part.spellings().stream().anyMatch(fixed::containsAll)) {
            return moved.alsoSpelled(List.of());
        }
        if (part.isGroupingId() && part.spellings().get(0).size() == 1) {
            List<Integer> groupings =
                    columnsComputedFrom(part.spellings().get(0).get(0));
            if (tellApart(groupings, part.groupingIds())) {
                return moved.alsoSpelled(groupings);
            }
        }
        return moved;
    }

    private KeyPart followBound(KeyPart bound) {
        List<List<Integer>> merged = outputColumns()
                .filter(i -> bound.spellings().stream()
                        .anyMatch(sides -> coalesces(plain(calc.projection().get(i)), sides)))
                .mapToObj(List::of)
                .toList();
        return bound.spelled(merged).or(bound.moved(this::placesOf));
    }

    private static boolean coalesces(RexNode expression, List<Integer> columns) {
        return expression instanceof RexCall call
                && call.getOperator().getName().equalsIgnoreCase("COALESCE")
                && call.getOperands().stream().map(CalcFacts::plain).allMatch(RexInputRef.class::isInstance)
                && RelOptUtil.InputFinder.bits(call).equals(ImmutableBitSet.of(columns));
    }

    private List<Integer> placesOf(int inputColumn) {
        return outputColumns()
                .filter(i ->
                        plain(calc.projection().get(i)) instanceof RexInputRef ref && ref.getIndex() == inputColumn)
                .boxed()
                .toList();
    }

    private List<Integer> columnsFixedByCondition() {
        List<Integer> fixed = new ArrayList<>();
        for (RexNode term : RelOptUtil.conjunctions(calc.condition())) {
            if (term.isA(SqlKind.EQUALS) || term.isA(SqlKind.IS_NULL)) {
                List<RexNode> variable = ((RexCall) term)
                        .getOperands().stream()
                                .map(CalcFacts::plain)
                                .filter(operand -> !(operand instanceof RexLiteral))
                                .toList();
                if (variable.size() == 1 && variable.get(0) instanceof RexInputRef ref) {
                    fixed.add(ref.getIndex());
                }
            }
        }
        return fixed;
    }

    /** {@code GROUPING} and its kin are planned as expressions of the grouping id alone. */
    private List<Integer> columnsComputedFrom(int groupingIdColumn) {
        return outputColumns()
                .filter(i -> RelOptUtil.InputFinder.bits(calc.projection().get(i))
                        .equals(ImmutableBitSet.of(groupingIdColumn)))
                .boxed()
                .toList();
    }

    private boolean tellApart(List<Integer> columns, List<Long> groupingIds) {
        Set<List<RexNode>> seen = new HashSet<>();
        for (long id : groupingIds) {
            List<RexNode> values = columns.stream()
                    .map(column -> plain(valueFor(calc.projection().get(column), id)))
                    .toList();
            if (!values.stream().allMatch(RexLiteral.class::isInstance) || !seen.add(values)) {
                return false;
            }
        }
        return true;
    }

    private RexNode valueFor(RexNode expression, long groupingId) {
        RexNode bound = RexUtil.expandSearch(rex, null, expression).accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef ref) {
                return rex.makeBigintLiteral(BigDecimal.valueOf(groupingId));
            }
        });
        return new RexSimplify(rex, RelOptPredicateList.EMPTY, RexUtil.EXECUTOR).simplify(bound);
    }

    private IntStream outputColumns() {
        return IntStream.range(0, calc.projection().size());
    }

    /** The expression without the casts around it that keep different values different. */
    private static RexNode plain(RexNode expression) {
        if (expression.isA(SqlKind.CAST) || expression.isA(SqlKind.REINTERPRET)) {
            RexNode operand = ((RexCall) expression).getOperands().get(0);
            if (keepsValuesApart(operand, expression)) {
                return plain(operand);
            }
        }
        return expression;
    }

    private static boolean keepsValuesApart(RexNode from, RexNode cast) {
        var before = FlinkTypeFactory.toLogicalType(from.getType()).copy(true);
        var after = FlinkTypeFactory.toLogicalType(cast.getType()).copy(true);
        SqlTypeName type = from.getType().getSqlTypeName();
        boolean finerTime = SqlTypeName.DATETIME_TYPES.contains(type)
                && type == cast.getType().getSqlTypeName()
                && from.getType().getPrecision() <= cast.getType().getPrecision();
        boolean spelledOut = (SqlTypeName.EXACT_TYPES.contains(type) || type == SqlTypeName.TIMESTAMP)
                && cast.getType().getSqlTypeName() == SqlTypeName.VARCHAR
                && cast.getType().getPrecision() == Integer.MAX_VALUE;
        return before.equals(after) || finerTime || spelledOut || RexUtil.isLosslessCast(cast);
    }
}
