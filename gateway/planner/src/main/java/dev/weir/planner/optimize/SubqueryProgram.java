package dev.weir.planner.optimize;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.flink.table.functions.BuiltInFunctionDefinitions;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.apache.flink.table.planner.plan.optimize.program.FlinkOptimizeProgram;
import org.apache.flink.table.planner.plan.optimize.program.StreamOptimizeContext;
import org.jspecify.annotations.Nullable;

/**
 * Prepares the subqueries that refer to an outer row. Calcite runs one for all outer rows at once, which loses the row
 * that an aggregate gives over no input, and applies a {@code LIMIT} to all of them together. So each is put in a form
 * that survives this, or refused.
 */
public final class SubqueryProgram implements FlinkOptimizeProgram<StreamOptimizeContext> {
    @Override
    public RelNode optimize(RelNode root, StreamOptimizeContext context) {
        return prepared(root);
    }

    private static RelNode prepared(RelNode root) {
        RexBuilder rex = root.getCluster().getRexBuilder();
        return Trees.bottomUp(root, node -> {
            if (node instanceof Correlate lateral) {
                requirePlain(lateral.getRight(), true);
            }
            return node.accept(new RexShuttle() {
                @Override
                public RexNode visitSubQuery(RexSubQuery written) {
                    var subquery = (RexSubQuery) super.visitSubQuery(written);
                    RelNode rows = prepared(subquery.rel);
                    if (!isCorrelated(rows)) {
                        return rows == subquery.rel ? subquery : subquery.clone(rows);
                    }
                    RexNode equal = prepared(subquery.clone(rows), rex);
                    return equal.getType().equals(written.getType())
                            ? equal
                            : rex.makeAbstractCast(written.getType(), equal, false);
                }
            });
        });
    }

    private static RexNode prepared(RexSubQuery subquery, RexBuilder rex) {
        RelNode rows = subquery.isA(SqlKind.EXISTS) ? withoutLimit(subquery.rel) : subquery.rel;
        OneRow row = OneRow.of(rows, rex);
        if (row == null) {
            requirePlain(rows, subquery.isA(SqlKind.SCALAR_QUERY));
            return subquery.clone(rows);
        }
        RexNode present = RexUtil.composeConjunction(rex, row.conditions());
        return switch (subquery.getKind()) {
            case EXISTS -> present;
            case SCALAR_QUERY ->
                present.isAlwaysTrue()
                        ? row.columns().get(0)
                        : rex.makeCall(
                                SqlStdOperatorTable.CASE,
                                present,
                                row.columns().get(0),
                                rex.makeNullLiteral(subquery.getType()));
            case IN -> {
                List<RexNode> terms = new ArrayList<>(row.conditions());
                for (int i = 0; i < row.columns().size(); i++) {
                    terms.add(rex.makeCall(
                            SqlStdOperatorTable.EQUALS,
                            subquery.getOperands().get(i),
                            row.columns().get(i)));
                }
                yield RexUtil.composeConjunction(rex, terms);
            }
            default -> throw refusal("an aggregate with no GROUP BY");
        };
    }

    /** Whether there is a row does not depend on how many are asked for. */
    private static RelNode withoutLimit(RelNode rows) {
        return rows instanceof Sort sort
                        && sort.offset == null
                        && sort.fetch instanceof RexLiteral count
                        && RexLiteral.intValue(count) > 0
                ? sort.getInput()
                : rows;
    }

    /** An aggregate with no groups and what follows it, as expressions over subqueries that each give one aggregate. */
    private record OneRow(List<RexNode> columns, List<RexNode> conditions) {
        static @Nullable OneRow of(RelNode rows, RexBuilder rex) {
            if (!isCorrelated(rows)) {
                return null;
            }
            if (rows instanceof Aggregate aggregate && aggregate.getGroupCount() == 0) {
                requirePlain(aggregate.getInput(), false);
                return new OneRow(
                        aggregate.getAggCallList().stream()
                                .map(call -> alone(aggregate, call, rex))
                                .toList(),
                        List.of());
            }
            OneRow input = rows instanceof Project || rows instanceof Filter ? of(rows.getInput(0), rex) : null;
            if (input == null) {
                return null;
            }
            if (rows instanceof Project project) {
                return new OneRow(
                        project.getProjects().stream().map(input::inline).toList(), input.conditions());
            }
            List<RexNode> conditions = new ArrayList<>(input.conditions());
            conditions.add(rex.makeCall(SqlStdOperatorTable.IS_TRUE, input.inline(((Filter) rows).getCondition())));
            return new OneRow(input.columns(), conditions);
        }

        private static RexNode alone(Aggregate aggregate, AggregateCall call, RexBuilder rex) {
            RexNode value = RexSubQuery.scalar(aggregate.copy(
                    aggregate.getTraitSet(), aggregate.getInput(), aggregate.getGroupSet(), null, List.of(call)));
            if (call.getType().isNullable()) {
                return value;
            }
            if (!SqlTypeUtil.isIntType(call.getType())) {
                throw refusal(call.getAggregation().getName() + " with no GROUP BY");
            }
            // The aggregates that are never NULL and give a whole number are the counts.
            return rex.makeCall(
                    call.getType(),
                    BridgingSqlFunction.of(aggregate.getCluster(), BuiltInFunctionDefinitions.COALESCE),
                    List.of(value, rex.makeZeroLiteral(call.getType())));
        }

        private RexNode inline(RexNode expression) {
            if (RexUtil.containsCorrelation(expression) || RexOver.containsOver(expression)) {
                throw refusal("an outer column or OVER beside an aggregate");
            }
            return expression.accept(new RexShuttle() {
                @Override
                public RexNode visitInputRef(RexInputRef column) {
                    return columns.get(column.getIndex());
                }
            });
        }
    }

    /** @param mayLimit whether Flink has a rule that may yet turn a {@code LIMIT} into a Top-N for each outer row */
    private static void requirePlain(RelNode rows, boolean mayLimit) {
        if (!isCorrelated(rows)) {
            return;
        }
        if (rows instanceof Aggregate aggregate && aggregate.getGroupSets().contains(ImmutableBitSet.of())) {
            throw refusal("an aggregate with no GROUP BY");
        }
        if (rows instanceof Aggregate aggregate && !Aggregate.isSimple(aggregate)) {
            throw refusal("grouping sets");
        }
        if (rows instanceof Project project && project.containsOver()) {
            throw refusal("OVER");
        }
        if (rows instanceof Join join && join.getJoinType().isOuterJoin() && isCorrelatedOnNullSide(join)) {
            throw refusal("an outer join");
        }
        if (!mayLimit) {
            requireNoLimit(rows);
        }
        rows.getInputs().forEach(input -> requirePlain(input, mayLimit));
    }

    private static boolean isCorrelatedOnNullSide(Join join) {
        return (join.getJoinType().generatesNullsOnLeft() && isCorrelated(join.getLeft()))
                || (join.getJoinType().generatesNullsOnRight() && isCorrelated(join.getRight()));
    }

    static void requireNoLimit(RelNode node) {
        if (node instanceof Sort sort && (sort.fetch != null || sort.offset != null) && isCorrelated(sort)) {
            throw refusal("LIMIT");
        }
    }

    static boolean isCorrelated(RelNode rows) {
        return !RelOptUtil.getVariablesUsed(rows).isEmpty();
    }

    private static WeirException refusal(String part) {
        return new WeirException(
                        ErrorCode.NOT_SUPPORTED,
                        "A subquery that refers to the outer row can't have " + part + " in this place.")
                .withHint("Compute it for each key, with GROUP BY or ROW_NUMBER(), and join that by the key.")
                .near("SELECT");
    }
}
