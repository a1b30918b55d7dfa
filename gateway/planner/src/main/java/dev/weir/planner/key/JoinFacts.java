package dev.weir.planner.key;

import dev.weir.planner.graph.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.spec.JoinSpec;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecWindowJoin;
import org.apache.flink.table.runtime.operators.join.FlinkJoinType;
import org.jspecify.annotations.Nullable;

/** Follows keys through a join. One that only appends needs none. */
final class JoinFacts {
    private JoinFacts() {}

    static RowFacts of(ExecNode<?> join, JoinSpec spec, RowFacts leftInput, RowFacts rightInput) {
        FlinkJoinType type = spec.getJoinType();
        int leftWidth = Nodes.width(Nodes.input(join));
        boolean inner = type == FlinkJoinType.INNER;
        RowFacts left = leftInput.moved(
                column -> places(column, 0, inner ? spec.getLeftKeys() : new int[0], spec.getRightKeys(), leftWidth));
        RowFacts right = rightInput.moved(
                column -> places(column, leftWidth, inner ? spec.getRightKeys() : new int[0], spec.getLeftKeys(), 0));

        if (join instanceof StreamExecWindowJoin) {
            return RowFacts.unknown(false).withWindow(windowOf(type, left.window(), right.window()));
        }
        boolean changes = left.changes() || right.changes() || !(inner || type == FlinkJoinType.SEMI);
        RowFacts joined = RowFacts.unknown(changes);
        if (changes && (type == FlinkJoinType.SEMI || type == FlinkJoinType.ANTI)) {
            return joined.withKey(left.key());
        }
        // In a full join, a row padded on the left may look just like one padded on the right.
        if (!changes || type == FlinkJoinType.FULL || left.key() == null || right.key() == null) {
            return joined;
        }
        if (type == FlinkJoinType.LEFT && isCovered(rightInput, spec.getRightKeys())) {
            return joined.withKey(left.key());
        }
        // A part that is the same in all of the right side's rows, as a subquery's mark is, need not be selected.
        int[] settled = IntStream.concat(
                        IntStream.of(spec.getRightKeys()),
                        rightInput.constants().stream().mapToInt(column -> column))
                .toArray();
        boolean oneMatchEach = type == FlinkJoinType.LEFT && isCovered(rightInput, settled);
        return joined.withKey(Stream.concat(
                        left.key().stream(),
                        right.key().stream().map(part -> oneMatchEach ? part.alsoSpelled(List.of()) : part))
                .toList());
    }

    /** A side's bounds are NULL where it pads the other's row. */
    private static @Nullable WindowColumns windowOf(
            FlinkJoinType type, @Nullable WindowColumns left, @Nullable WindowColumns right) {
        if (left == null || right == null) {
            return type == FlinkJoinType.FULL || type == FlinkJoinType.RIGHT ? null : left;
        }
        return switch (type) {
            case INNER -> left.with(right, KeyPart::or);
            case FULL -> left.with(right, JoinFacts::eitherSide);
            case RIGHT -> right;
            default -> left;
        };
    }

    private static KeyPart eitherSide(KeyPart left, KeyPart right) {
        return left.spelled(left.spellings().stream()
                .flatMap(one -> right.spellings().stream()
                        .map(other ->
                                Stream.concat(one.stream(), other.stream()).toList()))
                .toList());
    }

    /** A column's own place, and those of the other side's columns that the join makes equal to it. */
    private static List<Integer> places(int column, int offset, int[] ownKeys, int[] otherKeys, int otherOffset) {
        List<Integer> places = new ArrayList<>(List.of(column + offset));
        IntStream.range(0, ownKeys.length)
                .filter(i -> ownKeys[i] == column)
                .forEach(i -> places.add(otherKeys[i] + otherOffset));
        places.sort(null);
        return places;
    }

    private static boolean isCovered(RowFacts side, int[] joinKeys) {

        return side.key() != null && side.key().stream().allMatch(part -> part.isAmong(joinKeys));
    }
}
