package dev.weir.planner.key;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.planner.graph.Calc;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexBuilder;
import org.apache.flink.table.planner.plan.nodes.exec.ExecNode;
import org.jspecify.annotations.Nullable;

/**
 * The primary key of an {@code INSERT}'s target, held against the key of its query.
 *
 * @param names of the columns that the {@code INSERT} fills
 * @param columns the key's places among them
 */
public record TargetKey(String target, List<String> names, List<Integer> columns) {

    /**
     * Refuses a key under which different results would overwrite each other. Rows that are only appended and have no
     * key of their own may take any: the latest of each key then stands, which is what such a target is for.
     *
     * @param corrects whether windows are corrected in place, which tells the target only the new row
     * @param unranked for a Top-N that only appends, the facts of its rows apart from their ranks
     */
    public void check(RowFacts result, boolean live, boolean corrects, @Nullable RowFacts unranked) {
        List<KeyPart> key = result.key();
        if (key == null) {
            ResultKey.requireAppended(result.changes() && live);
            return;
        }
        if (unranked != null
                && unranked.key() != null
                && missingPart(unranked.key(), unranked).isEmpty()) {
            return;
        }
        Optional<KeyPart> missing = missingPart(key, result);
        if (missing.isPresent()) {
            KeyPart part = missing.get();
            ResultKey.requireNoRepeatedHour(part);
            String shown = part.isDropped()
                    ? ResultKey.shown(part)
                    : quoted(part.spellings().get(0));
            throw refusal("The key " + show(columns) + " of \"" + target + "\" leaves out " + shown
                            + ", which is part of the query's key.")
                    .withDetail("Without it, different results would overwrite each other.")
                    .withHint((part.isDropped() ? "Select it as it is, and add" : "Add")
                            + " it to the target's PRIMARY KEY.");
        }
        if (corrects) {
            Set<Integer> steady = result.steadyColumns();
            for (int column : columns) {
                if (!steady.contains(column)) {
                    throw refusal("The key " + show(columns) + " of \"" + target + "\" has " + quoted(List.of(column))
                                    + ", which is no part of the query's key.")
                            .withDetail("A correction that changed it would leave the earlier row behind.")
                            .withHint("Key the target by the window's start and the columns of the GROUP BY.");
                }
            }
        }
    }

    Optional<KeyPart> missingPart(List<KeyPart> key, RowFacts facts) {
        Set<Integer> known = new HashSet<>(columns);
        known.addAll(facts.constants());

        return key.stream()
                .filter(part -> part.spellings().stream().noneMatch(known::containsAll))
                .findFirst();
    }

    /** Follows the rows that a Top-N ranks to the end of the plan. */
    public static RowFacts through(List<ExecNode<?>> calcs, RowFacts ranked, RexBuilder rex) {
        RowFacts facts = ranked;
        for (ExecNode<?> calc : calcs) {
            facts = new CalcFacts(Calc.of(calc), rex).after(facts);
        }
        return facts;
    }

    private WeirException refusal(String message) {
        return new WeirException(ErrorCode.INVALID_KEY, message).near(target);
    }

    private String show(List<Integer> places) {
        return places.stream().map(names::get).collect(Collectors.joining(", ", "(", ")"));
    }

    private String quoted(List<Integer> places) {
        return places.stream().map(place -> '"' + names.get(place) + '"').collect(Collectors.joining(" and "));
    }
}
