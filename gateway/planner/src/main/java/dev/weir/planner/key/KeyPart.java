package dev.weir.planner.key;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One of the things that together make a row unique.
 *
 * @param spellings the lists of columns any one of which carries it; none if the query has dropped it
 * @param groupingIds where it tells grouping sets apart: the values that it takes
 * @param implied whether the query never named it as a group or a partition, so that it can't be asked to select it
 */
public record KeyPart(String name, List<List<Integer>> spellings, List<Long> groupingIds, boolean implied) {
    static KeyPart of(String name, List<Integer> columns) {
        return new KeyPart(name, columns.stream().map(List::of).toList(), List.of(), false);
    }

    public boolean isDropped() {
        return spellings.isEmpty();
    }

    public boolean isAmong(int[] columns) {
        return spellings.stream().anyMatch(IntStream.of(columns).boxed().toList()::containsAll);
    }

    public boolean isGroupingId() {
        return !groupingIds.isEmpty();
    }

    /** The same part after its columns have moved; a column may have several new places, or none. */
    KeyPart moved(IntFunction<List<Integer>> places) {
        List<List<Integer>> moved = new ArrayList<>();
        for (List<Integer> spelling : spellings) {
            List<List<Integer>> choices = spelling.stream().map(places::apply).toList();
            if (choices.size() == 1) {
                choices.get(0).forEach(place -> moved.add(List.of(place)));
            } else if (choices.stream().noneMatch(List::isEmpty)) {
                moved.add(choices.stream().map(choice -> choice.get(0)).toList());
            }
        }
        return spelled(moved);
    }

    KeyPart alsoSpelled(List<Integer> columns) {
        return or(spelled(List.of(columns)));
    }

    KeyPart or(KeyPart other) {
        return spelled(
                Stream.concat(spellings.stream(), other.spellings.stream()).toList());
    }

    KeyPart spelled(List<List<Integer>> anew) {
        return new KeyPart(name, anew, groupingIds, implied);
    }

    KeyPart asImplied() {
        return new KeyPart(name, spellings, groupingIds, true);
    }
}
