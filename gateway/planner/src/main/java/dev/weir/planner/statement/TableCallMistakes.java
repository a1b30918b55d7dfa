package dev.weir.planner.statement;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds what is wrong with a call of a function that takes a table. Flink assumes much of such a call's shape, and
 * fails in its own terms where that does not hold, so the words of the statement are read instead.
 */
final class TableCallMistakes {
    private static final String TIME = "DESCRIPTOR(time_column)";
    private static final Map<String, String> ARGUMENTS = Map.of(
            "TUMBLE", "TABLE stream, " + TIME + ", size [, offset]",
            "HOP", "TABLE stream, " + TIME + ", slide, size [, offset]",
            "CUMULATE", "TABLE stream, " + TIME + ", step, size [, offset]",
            "SESSION", "TABLE stream [PARTITION BY key], " + TIME + ", gap",
            "COUNT_TUMBLE", "TABLE stream [PARTITION BY key], size, " + TIME,
            "COUNT_HOP", "TABLE stream [PARTITION BY key], slide, size, " + TIME,
            "DEDUPLICATE", "TABLE stream PARTITION BY id, horizon, " + TIME,
            "DISORDER", "TABLE stream [PARTITION BY key], " + TIME);

    static final Set<String> FUNCTIONS = ARGUMENTS.keySet();

    private final SqlTokens tokens;

    TableCallMistakes(SqlTokens tokens) {
        this.tokens = tokens;
    }

    static String usage(String function) {
        String lengths = function.startsWith("COUNT")
                ? ", with whole numbers of rows"
                : function.equals("DISORDER") ? "" : ", with lengths such as INTERVAL '5' MINUTE";
        return "Write FROM " + function + "(" + ARGUMENTS.get(function) + ")" + lengths + ".";
    }

    static WeirException wrongArguments(String function) {
        return new WeirException(ErrorCode.INVALID_WINDOW, function + " does not take these arguments.")
                .withHint(usage(function))
                .near(function);
    }

    /** The first call whose table, {@code PARTITION BY} or {@code DESCRIPTOR} is not written as one. */
    Optional<WeirException> misshapen() {
        for (int call : calls()) {
            String function = nameAt(call);
            int end = tokens.closing(call + 1);
            for (int i = call + 2; i < end; i = tokens.get(i).is("(") ? tokens.closing(i) + 1 : i + 1) {
                if (tokens.get(i).is("PARTITION")) {
                    if (!usage(function).contains("PARTITION")) {
                        return Optional.of(tokens.get(i)
                                .blame(new WeirException(ErrorCode.INVALID_WINDOW, function + " takes no PARTITION BY.")
                                        .withHint("Leave it out, and put the column in GROUP BY.")));
                    }
                    if (tokens.get(call + 2).isName() && !tokens.get(call + 3).is("=>")) {
                        return Optional.of(tokens.get(call + 2).blame(wrongArguments(function)));
                    }
                } else if (tokens.get(i).is("DESCRIPTOR")
                        && !(tokens.get(i + 2).isName() && tokens.get(i + 3).is(")"))) {
                    return Optional.of(
                            tokens.get(i + 2)
                                    .blame(
                                            new WeirException(
                                                            ErrorCode.INVALID_WINDOW,
                                                            "DESCRIPTOR takes the name of one column.")
                                                    .withHint(
                                                            "Write the time column's name with no single quotes, as in DESCRIPTOR(ts).")));
                }
            }
        }
        return Optional.empty();
    }

    /** The first name in a call's {@code PARTITION BY} or {@code DESCRIPTOR} that is not known for a column. */
    Optional<SqlTokens.Word> unknownColumn(Collection<String> known) {
        for (int call : calls()) {
            boolean inColumns = false;
            for (int i = call + 2; i < tokens.closing(call + 1); i++) {
                SqlTokens.Word word = tokens.get(i);
                if (word.is("DESCRIPTOR") || (word.is("BY") && tokens.get(i - 1).is("PARTITION"))) {
                    inColumns = true;
                } else if (word.isName() && !tokens.get(i + 1).is("=>")) {
                    if (inColumns && !known.contains(word.value())) {
                        return Optional.of(word);
                    }
                } else if (!word.is("(") && !word.is(",")) {
                    inColumns = false;
                }
            }
        }
        return Optional.empty();
    }

    /** Flink takes what {@code MATCH_RECOGNIZE} is partitioned and ordered by for a column, whatever it is. */
    Optional<WeirException> patternByConstant() {
        for (int call = 0; call < tokens.end(); call++) {
            int end = tokens.get(call).is("MATCH_RECOGNIZE") ? tokens.closing(call + 1) : call;
            for (int i = call; i < end; i++) {
                if (tokens.get(i).is("BY") && !tokens.get(i + 1).isName()) {
                    return Optional.of(tokens.get(i + 1)
                            .blame(new WeirException(
                                    ErrorCode.SYNTAX_ERROR,
                                    "MATCH_RECOGNIZE is partitioned and ordered by the names of columns.")));
                }
            }
        }
        return Optional.empty();
    }

    /** The index of each call's name. */
    List<Integer> calls() {
        return IntStream.range(0, tokens.end())
                .filter(i -> FUNCTIONS.contains(nameAt(i)) && tokens.get(i + 1).is("("))
                .boxed()
                .toList();
    }

    private String nameAt(int index) {
        return tokens.get(index).text().toUpperCase(Locale.ROOT);
    }
}
