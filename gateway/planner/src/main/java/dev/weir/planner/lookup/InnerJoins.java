package dev.weir.planner.lookup;

import dev.weir.planner.graph.Rels;
import dev.weir.planner.graph.Select;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** A tree of inner joins, taken apart so that each table can follow the inputs that give its key. */
public final class InnerJoins {
    /** @param offset where its columns begin among those of all the inputs, in the order written */
    private record Input(RelNode node, int offset, List<RelHint> hints) {
        ImmutableBitSet columns() {
            return ImmutableBitSet.range(offset, offset + Rels.width(node));
        }
    }

    private final List<Input> waiting = new ArrayList<>();
    private final List<RexNode> conditions = new ArrayList<>();
    private final List<Input> joined = new ArrayList<>();
    private int width;

    private InnerJoins() {}

    /** Whether the node is a table, or has one among the inputs of its inner joins. */
    static boolean hasTable(RelNode node) {
        return isTable(node)
                || (Scans.selectAt(node).input() instanceof Join join
                        && join.getJoinType() == JoinRelType.INNER
                        && (hasTable(join.getLeft()) || hasTable(join.getRight())));
    }

    /** Whether the node only selects from an ordinary table, which is not yet looked up. */
    static boolean isTable(RelNode node) {
        return Scans.isTable(Scans.selectAt(node).input()) && !isLookedUp(node);
    }

    public static boolean isLookedUp(RelNode side) {
        return Scans.isLookup(side)
                || ((side instanceof Project || side instanceof Filter) && isLookedUp(side.getInput(0)));
    }

    /**
     * The same rows with every table looked up, or nothing if one has no key.
     *
     * @param leads whether an input may be the first, whose rows cause the lookups
     * @param rewrite is applied to the inputs that are no tables
     */
    static Optional<RelNode> withLookups(Join root, Predicate<RelNode> leads, UnaryOperator<RelNode> rewrite) {
        var joins = new InnerJoins();
        List<RexNode> columns = joins.add(root, List.of(), rewrite);
        Optional<RelNode> rows = joins.waiting.stream()
                .filter(input -> leads.test(input.node))
                .findFirst()
                .map(first -> joins.take(first, first.node));
        while (rows.isPresent() && !joins.waiting.isEmpty()) {
            rows = joins.extend(rows.get());
        }
        return rows.map(all -> new Select(all, joins.renumbered(columns, joins.joined), List.of())
                .build(root.getRowType().getFieldNames()));
    }

    /** Returns the node's columns, as expressions over those of the inputs. */
    private List<RexNode> add(RelNode node, List<RelHint> hints, UnaryOperator<RelNode> rewrite) {
        Select select = Scans.selectAt(node);
        if (select.input() instanceof Join join && hasTable(join)) {
            List<RexNode> columns = Rels.concat(
                    add(join.getLeft(), List.of(), rewrite), add(join.getRight(), join.getHints(), rewrite));
            conditions.addAll(Rels.inline(RelOptUtil.conjunctions(join.getCondition()), columns));
            conditions.addAll(Rels.inline(select.conditions(), columns));
            return Rels.inline(select.columns(), columns);
        }
        int offset = width;
        waiting.add(new Input(rewrite.apply(node), offset, hints));
        width += Rels.width(node);
        return Rels.shift(Rels.columns(node), offset);
    }

    /** Joins the first input that a condition ties to the rows so far, or else the first that can be joined at all. */
    private Optional<RelNode> extend(RelNode rows) {
        for (boolean mustBeTied : List.of(true, false)) {
            for (Input next : waiting) {
                List<Input> order =
                        Stream.concat(joined.stream(), Stream.of(next)).toList();
                ImmutableBitSet known =
                        ImmutableBitSet.union(order.stream().map(Input::columns).toList());
                List<RexNode> ready = conditions.stream()
                        .filter(condition -> known.contains(RelOptUtil.InputFinder.bits(condition)))
                        .toList();
                List<RexNode> on = renumbered(ready, order);
                Optional<RelNode> wider = join(rows, next, on, mustBeTied);
                if (wider.isPresent()) {
                    conditions.removeAll(ready);
                    return Optional.of(take(next, wider.get()));
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<RelNode> join(RelNode rows, Input next, List<RexNode> on, boolean mustBeTied) {
        if (Scans.isTable(Scans.selectAt(next.node).input())) {
            return Optional.of(new Lookup(rows, next.node, on, JoinRelType.INNER, next.hints))
                    .filter(lookup -> mustBeTied ? lookup.keys().dependOnTheStream() : lookup.isPossible())
                    .map(Lookup::build);
        }
        if (isLookedUp(next.node) || (mustBeTied && on.isEmpty())) {
            return Optional.empty();
        }
        RexNode condition = RexUtil.composeConjunction(rows.getCluster().getRexBuilder(), on);
        return Optional.of(LogicalJoin.create(rows, next.node, next.hints, condition, Set.of(), JoinRelType.INNER));
    }

    private RelNode take(Input input, RelNode rows) {
        waiting.remove(input);
        joined.add(input);
        return rows;
    }

    private List<RexNode> renumbered(List<RexNode> expressions, List<Input> order) {
        RexNode[] columns = new RexNode[width];
        int next = 0;
        for (Input input : order) {
            for (RexNode column : Rels.columns(input.node)) {
                columns[input.offset + ((RexInputRef) column).getIndex()] = new RexInputRef(next++, column.getType());
            }
        }
        return Rels.inline(expressions, Arrays.asList(columns));
    }
}
