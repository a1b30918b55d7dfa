package dev.weir.planner.key;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.flink.NodeFields;
import dev.weir.planner.graph.Calc;
import dev.weir.planner.graph.Nodes;
import dev.weir.planner.graph.WindowShapes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.flink.table.planner.plan.logical.WindowAttachedWindowingStrategy;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.spec.JoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCalc;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecCorrelate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecExchange;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecLookupJoin;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecOverAggregate;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecUnion;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;
import org.jspecify.annotations.Nullable;

/**
 * Checks a target's key where the query has none, but is made from results that have one, as a union or a join of
 * aggregates is. It follows the key's columns back to those results, which must not overwrite each other either.
 */
public record UpstreamKeys(String target, Function<ExecNode<?>, RowFacts> facts) {
    public void check(ExecNode<?> root, List<Integer> key) {
        if (facts.apply(root).key() == null) {
            fault(root, Set.copyOf(key)).ifPresent(refusal -> {
                throw refusal.withDetail("Different results would overwrite each other.")
                        .near(target);
            });
        }
    }

    /** @param known the node's columns from which the target's key is made */
    private Optional<WeirException> fault(ExecNode<?> node, Set<Integer> known) {
        RowFacts rows = facts.apply(node);
        List<ExecNode<?>> inputs = Nodes.inputs(node);
        if (node instanceof StreamExecCalc) {
            List<RexNode> used =
                    known.stream().map(Calc.of(node).projection()::get).toList();
            Set<Integer> from =
                    new HashSet<>(RelOptUtil.InputFinder.bits(used, null).asList());
            // A filter may pin a part of the key, which only the facts after it show.
            return rows.key() != null && missing(rows, known).isEmpty() ? Optional.empty() : fault(inputs.get(0), from);
        }
        if (rows.key() != null) {
            return missing(rows, known)
                    .map(part -> new WeirException(
                                    ErrorCode.INVALID_KEY,
                                    "The key of \"" + target + "\" leaves out " + ResultKey.shown(part)
                                            + ", which tells the query's results apart.")
                            .withHint("Select it, and add it to the target's PRIMARY KEY."));
        }
        if (node instanceof StreamExecUnion) {
            return inputs.stream()
                    .flatMap(branch -> fault(branch, known).stream())
                    .findFirst()
                    .or(() -> overlap(inputs, known));
        }
        if (node instanceof StreamExecJoin || node instanceof StreamExecWindowJoin) {
            return ofJoin(node, known);
        }
        boolean addsColumns = node instanceof StreamExecExchange
                || node instanceof StreamExecLookupJoin
                || node instanceof StreamExecCorrelate
                || node instanceof StreamExecOverAggregate;
        return addsColumns ? fault(inputs.get(0), shifted(known, 0, Nodes.width(inputs.get(0)))) : Optional.empty();
    }

    private Optional<KeyPart> missing(RowFacts rows, Set<Integer> known) {
        return new TargetKey(target, List.of(), List.copyOf(known))
                .missingPart(Objects.requireNonNull(rows.key()), rows);
    }

    /** The target's key must tell one side's row, and then with the join's keys the other's. */
    private Optional<WeirException> ofJoin(ExecNode<?> join, Set<Integer> known) {
        ExecNode<?> left = Nodes.inputs(join).get(0);
        ExecNode<?> right = Nodes.inputs(join).get(1);
        JoinSpec spec = NodeFields.JOIN_SPEC.of(join);
        List<Integer> leftKeys = joinKeys(join, spec.getLeftKeys(), 0);
        List<Integer> rightKeys = joinKeys(join, spec.getRightKeys(), 1);
        Set<Integer> onLeft = shifted(known, 0, Nodes.width(left));
        Set<Integer> onRight = shifted(known, Nodes.width(left), Nodes.width(right));
        if (Nodes.width(join) == Nodes.width(left)) {
            return fault(left, onLeft);
        }
        for (int i = 0; i < leftKeys.size(); i++) {
            if (onLeft.contains(leftKeys.get(i)) || onRight.contains(rightKeys.get(i))) {
                onLeft.add(leftKeys.get(i));
                onRight.add(rightKeys.get(i));
            }
        }
        boolean ledByRight = fault(right, onRight)
                .or(() -> fault(left, with(onLeft, leftKeys)))
                .isEmpty();
        return ledByRight ? Optional.empty() : fault(left, onLeft).or(() -> fault(right, with(onRight, rightKeys)));
    }

    private static List<Integer> joinKeys(ExecNode<?> join, int[] columns, int side) {
        List<Integer> keys = new ArrayList<>(IntStream.of(columns).boxed().toList());
        if (join instanceof StreamExecWindowJoin) {
            WindowAttachedWindowingStrategy window = WindowShapes.attached(join).get(side);
            keys.addAll(List.of(window.getWindowStart(), window.getWindowEnd()));
        }
        return keys;
    }

    /** Any two branches that have keys of their own must put different constants into the target's. */
    private Optional<WeirException> overlap(List<ExecNode<?>> branches, Set<Integer> known) {
        List<ExecNode<?>> keyed = branches.stream()
                .filter(branch -> facts.apply(branch).key() != null)
                .toList();
        for (int i = 0; i < keyed.size(); i++) {
            ExecNode<?> one = keyed.get(i);
            for (ExecNode<?> other : keyed.subList(0, i)) {
                if (known.stream().noneMatch(column -> differ(constant(one, column), constant(other, column)))) {
                    return Optional.of(
                            new WeirException(
                                            ErrorCode.INVALID_KEY,
                                            "The key of \"" + target
                                                    + "\" does not tell the branches of the UNION ALL apart.")
                                    .withHint(
                                            "Select another constant in each branch and add it to the PRIMARY KEY, or group the union."));
                }
            }
        }
        return Optional.empty();
    }

    private static @Nullable RexNode constant(ExecNode<?> branch, int column) {
        RexNode value =
                branch instanceof StreamExecCalc ? Calc.of(branch).projection().get(column) : null;
        return value != null && RexUtil.isLiteral(value, true) ? value : null;
    }

    private static boolean differ(@Nullable RexNode one, @Nullable RexNode other) {
        return one != null && other != null && !one.equals(other);
    }

    private static Set<Integer> shifted(Set<Integer> columns, int first, int width) {
        return columns.stream()
                .map(column -> column - first)
                .filter(column -> column >= 0 && column < width)
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Set<Integer> with(Set<Integer> columns, List<Integer> more) {
        return Stream.concat(columns.stream(), more.stream()).collect(Collectors.toSet());
    }
}
