package dev.weir.planner.key;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The key of a materialized table.
 *
 * @param columns null if its rows are only appended
 * @param addsGroupingId whether the key needs a column, after the query's own, that tells grouping sets apart
 */
public record ResultKey(@Nullable List<Integer> columns, boolean addsGroupingId) {
    public static final ResultKey NONE = new ResultKey(null, false);

    /** @param origin the facts before the last filters and projections, and {@code result} after them */
    public static ResultKey of(RowFacts origin, RowFacts result, int width, boolean live) {
        if (result.key() == null) {
            if (result.changes() && live) {
                throw new WeirException(
                                ErrorCode.INVALID_KEY, "This query updates its rows, but nothing makes a row unique.")
                        .withHint("Group the result, or use a window join or an interval join, which only append.");
            }
            return NONE;
        }
        Set<Integer> columns = new LinkedHashSet<>();
        boolean addsGroupingId = false;
        for (int i = 0; i < result.key().size(); i++) {
            KeyPart part = result.key().get(i);
            if (!part.isDropped()) {
                columns.addAll(part.spellings().get(0));
            } else if (part.isGroupingId() && !addsGroupingId && isWhole(origin, i)) {
                addsGroupingId = true;
                columns.add(width);
            } else {
                throw dropped(part);
            }
        }
        return new ResultKey(List.copyOf(columns), addsGroupingId);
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
        if (name.startsWith("$f") || name.startsWith("EXPR$")) {
            return "an expression of the GROUP BY";
        }
        return name.equals(KeyDerivation.RANK) ? name : '"' + name + '"';
    }

    private static WeirException dropped(KeyPart part) {
        return new WeirException(
                        ErrorCode.INVALID_KEY,
                        "The select list leaves out " + shown(part) + ", which is part of the table's key.")
                .withDetail("Without it, different results would overwrite each other.")
                .withHint("Select it as it is; it may have another name.")
                .near("SELECT");
    }
}
