package dev.weir.planner.key;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * One of the things that together make a row unique.
 *
 * @param spellings the lists of columns any one of which carries it; none if the query has dropped it
 * @param groupingIds where it tells grouping sets apart: the values that it takes
 */
public record KeyPart(String name, List<List<Integer>> spellings, List<Long> groupingIds) {
    static KeyPart of(String name, List<Integer> columns) {
        return new KeyPart(name, columns.stream().map(List::of).toList(), List.of());
    }

    public boolean isDropped() {
        return spellings.isEmpty();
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
        return new KeyPart(name, moved, groupingIds);
    }

    KeyPart alsoSpelled(List<Integer> columns) {
        List<List<Integer>> more = new ArrayList<>(spellings);
        more.add(columns);
        return new KeyPart(name, more, groupingIds);
    }
}
