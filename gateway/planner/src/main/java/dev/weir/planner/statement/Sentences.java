package dev.weir.planner.statement;

import org.jspecify.annotations.Nullable;

/** Splits one of Flink's long messages into a first sentence and the rest. */
final class Sentences {
    private static final String END = "(?<=[.?])\\s+(?=[A-Z])|\\s*\\R\\s*";
    private static final int LONGEST_DETAIL = 1000;

    private Sentences() {}

    static String first(String message) {
        String sentence = message.strip().split(END, 2)[0].replaceAll("[.:;!\\s]+$", "");
        return sentence.isEmpty() || sentence.endsWith("?")
                ? sentence
                : Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1) + ".";
    }

    static @Nullable String rest(String message) {
        String[] parts = message.strip().split(END, 2);
        if (parts.length < 2) {
            return null;
        }
        return parts[1].length() > LONGEST_DETAIL ? parts[1].substring(0, LONGEST_DETAIL) + "…" : parts[1];
    }
}
