package dev.weir.planner.optimize;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.scalar.Scalar;
import dev.weir.planner.dialect.Dialect;
import dev.weir.planner.graph.Rels;
import dev.weir.planner.graph.Select;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinInfo;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;

/** Joins subqueries to the outer rows, one after another. As a shuttle, it puts the joined columns in their place. */
final class SubqueryJoins extends RexShuttle {
    private final RelNode input;
    private final OuterRow.Binding binding;
    private final RexBuilder rex;
    private final Map<RexSubQuery, RexNode> joined = new HashMap<>();
    private RelNode outer;

    SubqueryJoins(RelNode input, OuterRow.Binding binding) {
        this.input = input;
        this.binding = binding;
        this.rex = input.getCluster().getRexBuilder();
        this.outer = input;
    }

    /** The input's columns, and after them those that were joined so far. */
    RelNode rows() {
        return outer;
    }

    /** Keeps the rows for which the condition is true. */
    void require(RexNode condition) {
        boolean negated = condition.isA(SqlKind.NOT);
        RexNode test = negated ? ((RexCall) condition).getOperands().get(0) : condition;
        if (!(test instanceof RexSubQuery written && (test.isA(SqlKind.EXISTS) || test.isA(SqlKind.IN)))) {
            RexNode value = condition.accept(this);
            outer = Rels.filter(outer, List.of(value));
            return;
        }
        Subquery subquery = bind(written);
        OuterRow row = subquery.row();
        RelNode rows =
                test.isA(SqlKind.EXISTS) && !row.isReadBy(subquery.rows()) ? mark(subquery.rows()) : subquery.rows();
        Select select = joinable(rows, row);
        List<RexNode> matches = new ArrayList<>();
        for (RexNode equal : subquery.comparisons(SqlStdOperatorTable.EQUALS, select.columns())) {
            // NOT IN is true only if every comparison is false.
            matches.add(
                    negated && equal.getType().isNullable()
                            ? call(SqlStdOperatorTable.OR, equal, call(SqlStdOperatorTable.IS_NULL, equal))
                            : equal);
        }
        join(select.where(matches), row, negated ? JoinRelType.ANTI : JoinRelType.SEMI);
    }

    /** Joins a {@code LATERAL} subquery, and gives its columns. */
    List<RexNode> lateral(RelNode rows, JoinRelType type) {
        OuterRow row = OuterRow.of(outer);
        RelNode adopted = row.adopt(rows, binding);
        return isTotal(adopted, row) ? total(adopted, row) : join(joinable(adopted, row), row, type);
    }

    @Override
    public RexNode visitSubQuery(RexSubQuery written) {
        RexNode value = joined.get(written);
        if (value == null) {
            Subquery subquery = bind(written);
            value = switch (written.getKind()) {
                case EXISTS -> exists(subquery.rows(), subquery.row());
                case SCALAR_QUERY -> scalar(subquery.rows(), subquery.row());
                case IN -> some(subquery, SqlKind.EQUALS);
                case SOME -> some(subquery, ((SqlQuantifyOperator) written.getOperator()).comparisonKind);
                default ->
                    throw new WeirException(
                                    ErrorCode.NOT_SUPPORTED,
                                    "A subquery can only be a value, or follow EXISTS, IN, SOME or ALL.")
                            .withHint("To collect its rows, use ARRAY_AGG in it.")
                            .near("SELECT");
            };
            joined.put(written, value);
        }
        return Rels.cast(rex, value, written.getType());
    }

    /** @param operands what the rows are compared with, as columns of the outer row */
    private record Subquery(RelNode rows, OuterRow row, List<Integer> operands) {
        List<RexNode> comparisons(SqlOperator operator, List<RexNode> columns) {
            return IntStream.range(0, operands.size())
                    .mapToObj(i -> row.rex().makeCall(operator, row.column(operands.get(i)), columns.get(i)))
                    .toList();
        }
    }

    private Subquery bind(RexSubQuery written) {
        List<Integer> operands = new ArrayList<>();
        for (RexNode operand : apply(written.getOperands())) {
            if (operand instanceof RexInputRef column) {
                operands.add(column.getIndex());
            } else {
                operands.add(Rels.width(outer));
                outer = Rels.append(outer, List.of(operand));
            }
        }
        OuterRow row = OuterRow.of(outer);
        RelNode rows = written.isA(SqlKind.EXISTS) ? withoutLimit(written.rel) : written.rel;
        return new Subquery(row.adopt(rows, binding), row, operands);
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

    private RexNode exists(RelNode rows, OuterRow row) {
        return call(
                SqlStdOperatorTable.IS_NOT_NULL,
                join(joinable(mark(rows), row), row, JoinRelType.LEFT).get(0));
    }

    /** One row if there are any. */
    private RelNode mark(RelNode rows) {
        return Rels.distinct(Rels.project(rows, List.of(rex.makeLiteral(true))));
    }

    /** True if a comparison is, else NULL if one is, else false. */
    private RexNode some(Subquery subquery, SqlKind comparison) {
        RelNode rows = subquery.rows();
        OuterRow row = subquery.row();
        List<RexNode> comparisons = subquery.comparisons(RexUtil.op(comparison), Rels.columns(rows));
        RexNode holds = comparison == SqlKind.EQUALS
                ? exists(Rels.filter(rows, comparisons), row)
                : holdsForAnExtreme(subquery, comparison);
        RexNode all = RexUtil.composeConjunction(rex, comparisons);
        List<RexNode> unknown = new ArrayList<>();
        if (comparisons.size() > 1) {
            if (all.getType().isNullable()) {
                unknown.add(exists(Rels.filter(rows, List.of(call(SqlStdOperatorTable.IS_NULL, all))), row));
            }
        } else {
            // Asked this way, the subquery need not be paired with every value of the operand.
            RexNode operand = Rels.column(outer, subquery.operands().get(0));
            RexNode column = Rels.column(rows, 0);
            if (operand.getType().isNullable()) {
                unknown.add(
                        call(SqlStdOperatorTable.AND, call(SqlStdOperatorTable.IS_NULL, operand), exists(rows, row)));
            }
            if (column.getType().isNullable()) {
                unknown.add(exists(Rels.filter(rows, List.of(call(SqlStdOperatorTable.IS_NULL, column))), row));
            }
        }
        return unknown.isEmpty()
                ? holds
                : call(
                        SqlStdOperatorTable.CASE,
                        holds,
                        rex.makeLiteral(true),
                        RexUtil.composeDisjunction(rex, unknown),
                        rex.makeNullLiteral(holds.getType()),
                        rex.makeLiteral(false));
    }

    /** A comparison other than {@code =} that holds for some value holds for the least or the greatest. */
    private RexNode holdsForAnExtreme(Subquery subquery, SqlKind comparison) {
        RelNode rows = subquery.rows();
        if (subquery.operands().size() > 1) {
            throw new WeirException(ErrorCode.NOT_SUPPORTED, "SOME and ALL can compare only one column.")
                    .withHint("Write it with EXISTS.")
                    .near("SELECT");
        }
        RexNode operand = Rels.column(outer, subquery.operands().get(0));
        List<RexNode> extremes =
                total(aggregate(rows, SqlStdOperatorTable.MIN, SqlStdOperatorTable.MAX), subquery.row());
        return RexUtil.composeDisjunction(
                rex,
                extremes.stream()
                        .map(extreme ->
                                call(SqlStdOperatorTable.IS_TRUE, call(RexUtil.op(comparison), operand, extreme)))
                        .toList());
    }

    private RexNode scalar(RelNode rows, OuterRow row) {
        if (isTotal(rows, row)) {
            return total(rows, row).get(0);
        }
        Select select = joinable(rows, row);
        if (findsAtMostOne(select, row)) {
            return join(select, row, JoinRelType.LEFT).get(0);
        }
        // Only an outer row that uses the value fails for there being several.
        List<RexNode> found = total(aggregate(rows, SqlStdOperatorTable.COUNT, SqlStdOperatorTable.MIN), row);
        RexNode value = found.get(1);
        RelDataType test =
                call(SqlStdOperatorTable.EQUALS, found.get(0), found.get(0)).getType();
        return call(
                SqlStdOperatorTable.CASE,
                Dialect.call(rows.getCluster(), Scalar.AT_MOST_ONE_ROW, test, found.get(0)),
                value,
                rex.makeNullLiteral(value.getType()));
    }

    private boolean findsAtMostOne(Select select, OuterRow row) {
        RelNode rows = select.input();
        RexNode condition = RexUtil.composeConjunction(rex, row.overBoth(outer, select.conditions()));
        ImmutableBitSet fixed = JoinInfo.of(outer, rows, condition).rightSet();
        RelMetadataQuery metadata = rows.getCluster().getMetadataQuery();
        Double most = metadata.getMaxRowCount(rows);
        return (most != null && most <= 1)
                || (!fixed.isEmpty() && Boolean.TRUE.equals(metadata.areColumnsUnique(rows, fixed)));
    }

    /** Aggregates of the first column, with no groups. A count is of the rows. */
    private static RelNode aggregate(RelNode rows, SqlAggFunction... functions) {
        List<AggregateCall> calls = new ArrayList<>();
        for (SqlAggFunction function : functions) {
            calls.add(Rels.aggregate(function, function.getKind() == SqlKind.COUNT ? List.of() : List.of(0), -1, rows));
        }
        return LogicalAggregate.create(rows, List.of(), ImmutableBitSet.of(), null, calls);
    }

    /** Whether it is an aggregate with no groups, or expressions over one. */
    private static boolean isTotal(RelNode rows, OuterRow row) {
        Select select = row.selectAt(rows);
        return select.conditions().isEmpty()
                && select.input() instanceof Aggregate aggregate
                && aggregate.getGroupCount() == 0;
    }

    /** Joins rows of which {@link #isTotal} holds. An outer row that finds no group gets the aggregates of nothing. */
    private List<RexNode> total(RelNode rows, OuterRow row) {
        Select select = row.selectAt(rows);
        var aggregate = (Aggregate) select.input();
        List<RexNode> values;
        if (row.isReadBy(aggregate)) {
            Decorrelator decorrelator = decorrelator(aggregate, row);
            RelNode groups = decorrelator.grouped(aggregate);
            values = decorrelator.orOfNothing(
                    aggregate,
                    join(
                            new Select(groups, Rels.columns(groups), decorrelator.forOuterRow(groups)),
                            row,
                            JoinRelType.LEFT));
        } else {
            values = join(row.selectAt(aggregate), row, JoinRelType.LEFT);
        }
        return select.columns().stream()
                .map(column -> row.replace(Rels.inline(column, values), index -> Rels.column(outer, index)))
                .toList();
    }

    /** The same rows, from an input that does not read the outer row. */
    private Select joinable(RelNode rows, OuterRow row) {
        Select select = row.selectAt(rows);
        if (!row.isReadBy(select.input())) {
            return select;
        }
        Decorrelator decorrelator = decorrelator(select.input(), row);
        RelNode keyed = decorrelator.keyed(select.input());
        return new Select(keyed, select.columns(), select.conditions()).where(decorrelator.forOuterRow(keyed));
    }

    private Decorrelator decorrelator(RelNode rows, OuterRow row) {
        List<Integer> keys = row.columnsReadBy(rows);
        return new Decorrelator(row, Collections.max(keys) < Rels.width(input) ? input : outer, keys);
    }

    /** Gives the subquery's columns, which are NULL in a row that an outer join pads. */
    private List<RexNode> join(Select select, OuterRow row, JoinRelType type) {
        Map<Boolean, List<RexNode>> readsOuter =
                select.conditions().stream().collect(Collectors.partitioningBy(row::isReadBy));
        RelNode right = Rels.filter(select.input(), readsOuter.getOrDefault(false, List.of()));
        boolean marked = type == JoinRelType.LEFT && !select.columns().stream().allMatch(RexInputRef.class::isInstance);
        if (marked) {
            right = Rels.append(right, List.of(rex.makeLiteral(true)));
        }
        int start = Rels.width(outer);
        outer = Rels.join(outer, right, type, row.overBoth(outer, readsOuter.getOrDefault(true, List.of())));
        if (!type.projectsRight()) {
            return List.of();
        }
        List<RexNode> found = Rels.columns(outer, start, Rels.width(outer));
        List<RexNode> values = new ArrayList<>();
        for (RexNode column : select.columns()) {
            RexNode value = row.replace(Rels.inline(column, found), index -> Rels.column(outer, index));
            values.add(
                    marked && !(column instanceof RexInputRef)
                            ? call(
                                    SqlStdOperatorTable.CASE,
                                    call(SqlStdOperatorTable.IS_NOT_NULL, found.get(found.size() - 1)),
                                    value,
                                    rex.makeNullLiteral(value.getType()))
                            : value);
        }
        return values;
    }

    private RexNode call(SqlOperator operator, RexNode... operands) {
        return rex.makeCall(operator, operands);
    }
}
