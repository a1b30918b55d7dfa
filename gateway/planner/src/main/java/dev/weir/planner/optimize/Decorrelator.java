package dev.weir.planner.optimize;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.graph.Rels;
import dev.weir.planner.graph.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Works a subquery out for all outer rows at once. Each of its rows gets more columns, the keys, which hold the outer
 * values that the row is for. Every step then keeps the keys apart, and the caller joins by them.
 */
final class Decorrelator {
    private final OuterRow row;
    private final RexBuilder rex;
    private final List<Integer> keys;
    private final RelNode domain;

    /** @param keys the columns of {@code outer} that the subquery reads */
    Decorrelator(OuterRow row, RelNode outer, List<Integer> keys) {
        this.row = row;
        this.rex = row.rex();
        this.keys = keys;
        this.domain = Rels.distinct(Rels.project(
                outer, keys.stream().map(key -> Rels.column(outer, key)).toList()));
    }

    /** The subquery's columns and then the keys. Rows for keys that no outer row has may be there, and mean nothing. */
    RelNode keyed(RelNode rows) {
        if (!row.isReadBy(rows)) {
            return Rels.join(rows, domain, JoinRelType.INNER, List.of());
        }
        if (rows instanceof Project project && project.containsOver()) {
            return over(project);
        }
        if (rows instanceof Project || rows instanceof Filter) {
            return select(rows);
        }
        if (rows instanceof Aggregate aggregate) {
            return aggregate.getGroupCount() == 0 ? total(aggregate) : grouped(aggregate);
        }
        if (rows instanceof Join join) {
            return join(join);
        }
        if (rows instanceof SetOp operation) {
            return operation.copy(
                    operation.getTraitSet(),
                    operation.getInputs().stream().map(this::keyed).toList());
        }
        if (rows instanceof Sort sort) {
            return limit(sort);
        }
        throw refusal("UNNEST, a table function, a window or FOR SYSTEM_TIME");
    }

    private RelNode select(RelNode rows) {
        Select select = row.selectAt(rows);
        List<RexNode> conditions = new ArrayList<>(select.conditions());
        RelNode input = select.input();
        List<RexNode> values = row.isReadBy(input) ? List.of() : equated(conditions);
        if (values.isEmpty()) {
            input = keyed(input);
            values = keysOf(input);
        } else {
            // What is left of key = value once the value stands for the key.
            values.forEach(value -> conditions.add(rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, value)));
        }
        return Rels.project(
                Rels.filter(input, withKeys(conditions, values)),
                Rels.concat(Rels.typedAs(rows, withKeys(select.columns(), values)), values));
    }

    /** The inner value that each key equals, if all have one. The outer rows then need not be read for their keys. */
    private List<RexNode> equated(List<RexNode> conditions) {
        Map<Integer, RexNode> values = new HashMap<>();
        List<RexNode> used = new ArrayList<>();
        for (RexNode condition : conditions) {
            for (int side = 0; side < 2 && condition.isA(SqlKind.EQUALS); side++) {
                RexNode key = ((RexCall) condition).getOperands().get(side);
                RexNode value = ((RexCall) condition).getOperands().get(1 - side);
                if (row.indexOf(key) >= 0
                        && !row.isReadBy(value)
                        && SqlTypeUtil.equalSansNullability(rex.getTypeFactory(), key.getType(), value.getType())
                        && values.putIfAbsent(row.indexOf(key), value) == null) {
                    used.add(condition);
                }
            }
        }
        if (!values.keySet().containsAll(keys)) {
            return List.of();
        }
        conditions.removeAll(used);
        return keys.stream().map(values::get).toList();
    }

    private RelNode over(Project project) {
        RelNode input = keyed(project.getInput());
        List<RexNode> values = new RexShuttle() {
            @Override
            public RexNode visitOver(RexOver over) {
                RexWindow window = over.getWindow();
                return Rels.over(
                        rex,
                        over,
                        Rels.concat(keysOf(input), window.partitionKeys),
                        window.getLowerBound(),
                        window.getUpperBound(),
                        window.isRows());
            }
        }.apply(withKeys(project.getProjects(), keysOf(input)));
        return Rels.project(input, Rels.concat(Rels.typedAs(project, values), keysOf(input)));
    }

    /** Has no row for a key without input, even if the aggregate has no groups. */
    RelNode grouped(Aggregate aggregate) {
        if (!Aggregate.isSimple(aggregate)) {
            throw refusal("grouping sets");
        }
        RelNode input = keyed(aggregate.getInput());
        int own = aggregate.getGroupCount();
        int all = own + keys.size();
        RelNode groups = LogicalAggregate.create(
                input,
                aggregate.getHints(),
                aggregate
                        .getGroupSet()
                        .union(ImmutableBitSet.range(Rels.width(input) - keys.size(), Rels.width(input))),
                null,
                aggregate.getAggCallList().stream()
                        .map(call -> call.adaptTo(input, call.getArgList(), call.filterArg, own, all))
                        .toList());
        List<RexNode> values = Rels.concat(Rels.columns(groups, 0, own), Rels.columns(groups, all, Rels.width(groups)));
        return Rels.project(groups, Rels.concat(Rels.typedAs(aggregate, values), Rels.columns(groups, own, all)));
    }

    /** An aggregate with no groups has a row for every key. */
    private RelNode total(Aggregate aggregate) {
        RelNode groups = grouped(aggregate);
        RelNode joined =
                Rels.join(domain, groups, JoinRelType.LEFT, sameKeys(Rels.columns(domain), groups, keys.size()));
        return Rels.project(
                joined,
                Rels.concat(
                        orOfNothing(aggregate, Rels.columns(joined, keys.size(), Rels.width(joined))),
                        Rels.columns(joined, 0, keys.size())));
    }

    /** The aggregates' results, given columns that are NULL where there was no input. */
    List<RexNode> orOfNothing(Aggregate aggregate, List<RexNode> columns) {
        List<RexNode> values = new ArrayList<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            RexNode value = columns.get(values.size());
            if (call.getType().isNullable()) {
                values.add(value);
            } else if (SqlTypeUtil.isIntType(call.getType())) {
                // The aggregates that are never NULL and give a whole number are the counts.
                values.add(rex.makeCall(
                        SqlStdOperatorTable.CASE,
                        rex.makeCall(SqlStdOperatorTable.IS_NULL, value),
                        rex.makeZeroLiteral(call.getType()),
                        value));
            } else {
                throw refusal(call.getAggregation().getName() + " with no GROUP BY");
            }
        }
        return Rels.typedAs(aggregate, values);
    }

    private RelNode join(Join join) {
        JoinRelType type = join.getJoinType();
        if (type == JoinRelType.FULL) {
            throw refusal("a FULL JOIN");
        }
        boolean leftReads = row.isReadBy(join.getLeft());
        boolean rightReads = row.isReadBy(join.getRight());
        // The keys come from a side that is never padded.
        boolean fromRight = type == JoinRelType.RIGHT || (type == JoinRelType.INNER && rightReads && !leftReads);
        RelNode left = leftReads || !fromRight ? keyed(join.getLeft()) : join.getLeft();
        RelNode right = rightReads || fromRight ? keyed(join.getRight()) : join.getRight();
        int leftWidth = Rels.width(join.getLeft());
        int start = Rels.width(left);
        List<RexNode> values = fromRight ? Rels.shift(keysOf(right), start) : keysOf(left);
        List<RexNode> conditions =
                withKeys(List.of(RexUtil.shift(join.getCondition(), leftWidth, start - leftWidth)), values);
        if (fromRight ? leftReads : rightReads) {
            conditions = Rels.concat(conditions, sameKeys(keysOf(left), right, start));
        }
        RelNode joined = Rels.join(left, right, type, conditions);
        if (!type.projectsRight()) {
            return joined;
        }
        int end = start + Rels.width(join.getRight());
        return Rels.project(
                joined,
                Rels.concat(
                        Rels.concat(Rels.columns(joined, 0, leftWidth), Rels.columns(joined, start, end)),
                        fromRight ? keysOf(joined) : Rels.columns(joined, leftWidth, start)));
    }

    /** A Top-N for each key. */
    private RelNode limit(Sort sort) {
        RelNode input = keyed(sort.getInput());
        if (sort.fetch == null && sort.offset == null) {
            return input;
        }
        if (sort.fetch == null || sort.getCollation().getFieldCollations().isEmpty()) {
            throw refusal("LIMIT or OFFSET without both ORDER BY and LIMIT");
        }
        long skipped = sort.offset == null ? 0 : count(sort.offset);
        RelBuilder builder =
                RelFactories.LOGICAL_BUILDER.create(sort.getCluster(), null).push(input);
        RelNode ranked = Rels.append(
                input,
                List.of(builder.aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
                        .over()
                        .partitionBy(keysOf(input))
                        .orderBy(builder.fields(sort.getCollation()))
                        .rowsTo(RexWindowBounds.CURRENT_ROW)
                        .toRex()));
        RexNode place = Rels.column(ranked, Rels.width(input));
        List<RexNode> bounds = new ArrayList<>();
        bounds.add(builder.lessThanOrEqual(place, builder.literal(skipped + count(sort.fetch))));
        if (skipped > 0) {
            bounds.add(builder.greaterThan(place, builder.literal(skipped)));
        }
        return Rels.project(Rels.filter(ranked, bounds), Rels.columns(input));
    }

    private static long count(RexNode literal) {
        return Objects.requireNonNull(((RexLiteral) literal).getValueAs(Long.class));
    }

    /** That the values are the keys of rows whose columns begin at {@code start}. */
    List<RexNode> sameKeys(List<RexNode> values, RelNode keyed, int start) {
        List<RexNode> others = Rels.shift(keysOf(keyed), start);
        return IntStream.range(0, keys.size())
                .mapToObj(i -> Rels.same(rex, values.get(i), others.get(i)))
                .toList();
    }

    /** That keyed rows are those for the outer row. */
    List<RexNode> forOuterRow(RelNode keyed) {
        return sameKeys(keys.stream().map(row::column).toList(), keyed, 0);
    }

    private List<RexNode> keysOf(RelNode keyed) {
        return Rels.columns(keyed, Rels.width(keyed) - keys.size(), Rels.width(keyed));
    }

    private List<RexNode> withKeys(List<RexNode> expressions, List<RexNode> values) {
        return expressions.stream()
                .map(expression -> row.replace(expression, column -> values.get(keys.indexOf(column))))
                .toList();
    }

    static WeirException refusal(String part) {
        return new WeirException(
                        ErrorCode.NOT_SUPPORTED, "A subquery that refers to the outer row can't have " + part + ".")
                .withHint("Compute it for each key, with GROUP BY or ROW_NUMBER(), and join that by the key.")
                .near("SELECT");
    }
}
