package dev.weir.planner.key;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What is known about the rows that leave a plan node.
 *
 * @param key null if nothing makes them unique
 * @param changes whether they are ever updated or withdrawn, a window's corrections apart
 * @param constants the columns that have one value in all rows
 */
public record RowFacts(
        @Nullable List<KeyPart> key,
        boolean changes,
        @Nullable WindowColumns window,
        Set<Integer> constants) {

    static RowFacts unknown(boolean changes) {
        return new RowFacts(null, changes, null, Set.of());
    }

    RowFacts withKey(@Nullable List<KeyPart> parts) {
        return new RowFacts(parts, changes, window, constants);
    }

    RowFacts withChanges(boolean changing) {
        return new RowFacts(key, changing, window, constants);
    }

    RowFacts withWindow(@Nullable WindowColumns columns) {
        return new RowFacts(key, changes, columns, constants);
    }

    RowFacts withConstants(Set<Integer> columns) {
        return new RowFacts(key, changes, window, columns);
    }

    RowFacts moved(IntFunction<List<Integer>> places) {
        return new RowFacts(
                key == null
                        ? null
                        : key.stream().map(part -> part.moved(places)).toList(),
                changes,
                window == null ? null : window.map(bound -> bound.moved(places)),
                constants.stream()
                        .flatMap(column -> places.apply(column).stream())
                        .collect(Collectors.toSet()));
    }

    /** The columns that a window's correction never changes, and by which its row can therefore be deleted. */
    public Set<Integer> steadyColumns() {
        Set<Integer> columns = new HashSet<>(constants);
        if (key != null) {
            key.forEach(part -> part.spellings().forEach(columns::addAll));
        }
        if (window != null && !window.shape().merges()) {
            window.end().spellings().forEach(columns::addAll);
        }
        return columns;
    }

    boolean hasWholeKey() {
        return key != null && key.stream().noneMatch(KeyPart::isDropped);
    }
}
