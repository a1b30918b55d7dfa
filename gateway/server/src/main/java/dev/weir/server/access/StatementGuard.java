package dev.weir.server.access;

import dev.weir.planner.statement.Hints;
import dev.weir.planner.statement.SqlTokens;
import dev.weir.planner.statement.SqlTokens.Word;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Refuses the parts of a query that reach beyond the catalog. It reads the tokens, because Flink loads a type's class
 * and opens a hinted path as early as validation.
 */
public final class StatementGuard {
    /** Options that change how a table is read or written, but not which data it stands for. */
    private static final Pattern OPEN_OPTIONS = Pattern.compile("source\\.replay"
            + "|(value\\.)?(csv|raw|(\\w+-)?json)\\.(ignore-parse-errors|date-order)"
            + "|scan\\.watermark\\.(idle-timeout|advance-when-idle|max-future)"
            + "|scan\\.(startup|bounded)\\.(mode|timestamp-millis|specific-offsets)"
            + "|allowed-lateness|early-fire|panes");

    private StatementGuard() {}

    public static void check(SqlTokens tokens, Role role) {
        if (role.admin()) {
            return;
        }
        for (int i = 0; i < tokens.words().size(); i++) {
            if (namesAClass(tokens, i)) {
                throw tokens.get(i)
                        .blame(Role.denied("weir_admin", "use " + tokens.get(i).value()));
            }
        }
        for (Hints.HintedOption option : Hints.optionsIn(tokens)) {
            if (!OPEN_OPTIONS.matcher(option.key()).matches()) {
                throw option.hint().blame(Role.denied("weir_admin", "override the option '" + option.key() + "'"));
            }
        }
    }

    private static boolean namesAClass(SqlTokens tokens, int index) {
        Word word = tokens.get(index);
        Word next = tokens.get(index + 1);
        if (word.is("STRUCTURED")) {
            return next.is("<") && tokens.get(index + 2).text().endsWith("'");
        }
        // Flink's internal functions start with a dollar sign.
        String name = word.value().toUpperCase(Locale.ROOT);
        return next.is("(") && (word.is("RAW") || name.equals("OBJECT_OF") || name.startsWith("$"));
    }
}
