package dev.weir.planner.key;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.graph.Aggregation;
import dev.weir.planner.graph.Nodes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.apache.flink.table.planner.plan.nodes.exec.stream.StreamExecRank;
import org.jspecify.annotations.Nullable;

/**
 * The key of a materialized table.
 *
 * @param columns null if its rows are only appended
 * @param added the column that it needs after the query's own, if any
 * @param repeats whether two rows, which are then only appended, can share it
 */
public record ResultKey(
        @Nullable List<Integer> columns, @Nullable AddedColumn added, boolean repeats) {
    public static final ResultKey NONE = new ResultKey(null, null, false);

    /**
     * @param origin the node that makes the rows, which are only filtered and projected from there to {@code root}
     * @param corrects whether windows are corrected in place
     */
    public static ResultKey of(
            KeyDerivation facts, ExecNode<?> origin, ExecNode<?> root, boolean live, boolean corrects) {
        RowFacts result = facts.of(root);
        boolean updates = result.changes() && live;
        if (result.key() == null) {
            requireAppended(updates);
            return NONE;
        }
        Set<Integer> columns = new LinkedHashSet<>();
        AddedColumn added = null;
        boolean whole = true;
        boolean repeats = false;
        for (int i = 0; i < result.key().size(); i++) {
            KeyPart part = i == 0 && !corrects
                    ? orEnd(result.key().get(i), result.window())
                    : result.key().get(i);
            if (!part.isDropped()) {
                columns.addAll(part.spellings().get(0));
                continue;
            }
            if (part.name().equals(KeyDerivation.SESSION_START) && !updates && !corrects) {
                repeats = true;
                continue;
            }
            AddedColumn addable = added == null ? addable(part, origin, isWhole(facts.of(origin), i), updates) : null;
            if (addable != null) {
                added = addable;
                columns.add(Nodes.width(root));
            } else if (part.implied() && !updates) {
                whole = false;
            } else {
                throw dropped(part);
            }
        }
        return whole ? new ResultKey(List.copyOf(columns), added, repeats) : NONE;
    }

    /** A session that is never corrected keeps its end, which then tells it from its key's others as its start does. */
    private static KeyPart orEnd(KeyPart first, @Nullable WindowColumns window) {
        return window != null
                        && window.shape().merges()
                        && first.name().equals(window.start().name())
                ? first.or(window.end()).or(window.time())
                : first;
    }

    /** For rows that have no key. */
    static void requireAppended(boolean updates) {
        if (updates) {
            throw new WeirException(
                            ErrorCode.INVALID_KEY, "This query updates its rows, but nothing makes a row unique.")
                    .withHint("Group the result, or use a window join or an interval join, which only append.");
        }
    }

    /** Only a materialized table can be given the column that tells such sessions apart. */
    static void requireNoRepeatedHour(KeyPart missing) {
        if (missing.name().equals(KeyDerivation.SESSION_START)) {
            throw new WeirException(
                            ErrorCode.INVALID_KEY,
                            "Two sessions can have the same window_start here, since an hour of this time zone repeats.")
                    .withHint(
                            "SET 'table.local-time-zone' = 'UTC'. The sessions stay the same, and their bounds are shown in UTC.")
                    .near("SESSION");
        }
    }

    private static @Nullable AddedColumn addable(
            KeyPart part, ExecNode<?> origin, boolean leavesOrigin, boolean updates) {
        if (part.isGroupingId()) {
            return leavesOrigin ? AddedColumn.GROUPING_ID : null;
        }
        if (part.name().equals(KeyDerivation.RANK)) {
            return updates && origin instanceof StreamExecRank ? AddedColumn.RANK : null;
        }
        return part.name().equals(KeyDerivation.SESSION_START)
                        && Aggregation.of(origin).isPresent()
                ? AddedColumn.SESSION_START
                : null;
    }

    private static boolean isWhole(RowFacts origin, int part) {
        return origin.key() != null
                && !origin.key().get(part).isDropped()
                && origin.key().get(part).spellings().get(0).size() == 1;
    }

    /** A part that the select list has dropped, as the user knows it. */
    static String shown(KeyPart part) {
        String name = part.name();
        if (part.isGroupingId()) {
            return "GROUPING_ID";
        }
        if (name.contains("$")) {
            return "an expression of the GROUP BY";
        }

        return name.equals(KeyDerivation.RANK) ? name : '"' + name + '"';
    }

    private static WeirException dropped(KeyPart part) {
        requireNoRepeatedHour(part);
        if (part.name().startsWith("$value")) {
            return new WeirException(
                            ErrorCode.INVALID_KEY, "After its subquery, nothing makes a row of this query unique.")
                    .withHint("Write the subquery as a join, or in a PostgreSQL view over the table.")
                    .near("SELECT");
        }
        return new WeirException(
                        ErrorCode.INVALID_KEY,
                        "The select list leaves out " + shown(part) + ", which is part of the table's key.")
                .withDetail("Without it, different results would overwrite each other.")
                .withHint("Select it as it is; it may have another name.")
                .near("SELECT");
    }
}
