package dev.weir.engine.format.json;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the declared field that a key stands for: by its exact name, or else in another letter case. */
final class JsonNames {
    private final List<String> declared;
    private final Map<String, Integer> exact = new HashMap<>();
    private final Map<String, Integer> anyCase = new HashMap<>();

    JsonNames(List<String> declared) {
        this.declared = declared;
        for (int field = 0; field < declared.size(); field++) {
            exact.put(declared.get(field), field);
            anyCase.merge(declared.get(field).toLowerCase(Locale.ROOT), field, (one, other) -> -1);
        }
    }

    /** -1 if there is none. */
    int find(String key) {
        Integer field = exact.get(key);
        return field != null ? field : anyCase.getOrDefault(key.toLowerCase(Locale.ROOT), -1);
    }

    boolean isExact(String key, int field) {
        return declared.get(field).equals(key);
    }
}
