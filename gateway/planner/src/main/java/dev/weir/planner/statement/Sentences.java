package dev.weir.planner.statement;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes Flink's messages fit to show: a first sentence and the rest, in SQL's own words. */
final class Sentences {
    private static final String END = "(?<=[.?])\\s+(?=[A-Z])|\\s*\\R\\s*";
    private static final int LONGEST_DETAIL = 1000;

    private static final Pattern JAVA = Pattern.compile(
            "\\b(java|scala|org\\.apache)\\.\\w|\\w(Exception|Error)\\b|\\b(Rex|Rel|Sql|Logical|FlinkLogical|Stream(Physical|Exec))[A-Z]"
                    + "|\\$\\w|\\brel#|out of bounds|Cannot invoke|is a bug|valid execution plan|file an issue");

    private Sentences() {}

    /** Whether it speaks of the statement, and not of Flink's classes or plans. */
    static boolean isPlain(String text) {
        return !JAVA.matcher(text).find();
    }

    /** Spells types as a user writes them, and leaves out names that Flink made up. */
    static String plain(String text) {
        return text.replace("SQL validation failed. ", "")
                .replace(" CHARACTER SET \"UTF-16LE\"", "")
                .replace("VARCHAR(2147483647)", "STRING")
                .replace("VARBINARY(2147483647)", "BYTES")
                .replaceFirst("^(Over Agg|Sort|Join|Interval Join): ", "")
                .replaceFirst("^Unsupported argument type. Expected type of family '(\\w+)'.*", "It needs a $1 value.")
                .replaceAll("RecordType(:\\w+)?", "ROW")
                .replaceAll("(?<=[A-Z)>]) NOT NULL(?=[,)>'.]| \\*| to | and |$)", "")
                .replaceAll(" \\*(ROWTIME|PROCTIME)\\*|`?EXPR\\$\\d+`?[. ]|; at line \\d+, column \\d+", "");
    }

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
