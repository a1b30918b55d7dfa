package dev.weir.engine.format;

import dev.weir.engine.error.Suggestions;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The keys that JSON rows have used, to tell the user of a declared column that none of them had. */
public final class SeenNames {
    private static final int MAX_OTHERS = 1000;
    private static final int MAX_ABSENT_NAMED = 10;
    private static final int MAX_NAME_LENGTH = 200;

    private final BitSet declared = new BitSet();
    private final Set<String> others = new LinkedHashSet<>();

    /** @param column the declared column that the key stands for, or -1 */
    public void add(String key, int column) {
        if (column >= 0) {
            declared.set(column);
        } else if (others.size() < MAX_OTHERS && key.length() <= MAX_NAME_LENGTH) {
            others.add(key);
        }
    }

    public void addAll(SeenNames more) {
        declared.or(more.declared);
        more.others.forEach(key -> add(key, -1));
    }

    public List<String> notices(List<String> columns) {
        if (declared.isEmpty() && others.isEmpty()) {
            return List.of();
        }
        return unseen(columns)
                .mapToObj(columns::get)
                .map(name -> "No row has a field \"" + name + "\", so that column is always NULL." + nearMatch(name))
                .toList();
    }

    /** For the names of a single row. */
    public String absent(List<String> columns, int[] slots) {
        return unseen(columns)
                .filter(column -> slots[column] >= 0)
                .limit(MAX_ABSENT_NAMED)
                .mapToObj(columns::get)
                .map(name -> "The row has no field \"" + name + "\"." + nearMatch(name))
                .collect(Collectors.joining(" "));
    }

    private IntStream unseen(List<String> columns) {
        return IntStream.range(0, columns.size()).filter(column -> !declared.get(column));
    }

    private String nearMatch(String name) {
        String near = Suggestions.didYouMean(name, others);
        return near == null ? "" : " " + near;
    }
}
