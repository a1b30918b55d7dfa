package dev.weir.engine.format;

import dev.weir.engine.error.Suggestions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The keys that JSON rows have used, to tell the user of a declared column that none of them had. */
public final class SeenNames {
    private static final int MAX_OTHERS = 1000;
    private static final int MAX_NAME_LENGTH = 200;

    private final BitSet declared = new BitSet();
    private final Set<String> others = new LinkedHashSet<>();

    /** @param column the declared column that the key stands for, or -1 */
    void add(String key, int column) {
        if (column >= 0) {
            declared.set(column);
        } else if (others.size() < MAX_OTHERS && key.length() <= MAX_NAME_LENGTH) {
            others.add(key);
        }
    }

    void addAll(SeenNames more) {
        declared.or(more.declared);
        more.others.forEach(key -> add(key, -1));
    }

    List<String> notices(List<String> columns) {
        List<String> notices = new ArrayList<>();
        if (declared.isEmpty() && others.isEmpty()) {
            return notices;
        }
        for (int column = declared.nextClearBit(0);
                column < columns.size();
                column = declared.nextClearBit(column + 1)) {
            String near = Suggestions.didYouMean(columns.get(column), others);
            notices.add("No row has a field \"" + columns.get(column) + "\", so that column is always NULL."
                    + (near == null ? "" : " " + near));
        }
        return notices;
    }
}
