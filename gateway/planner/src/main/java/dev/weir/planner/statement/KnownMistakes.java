package dev.weir.planner.statement;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognizes Flink's and Calcite's messages for common mistakes, which carry no codes, and rewords them. */
final class KnownMistakes {
    private record Rule(Pattern pattern, Function<MatchResult, WeirException> wording) {}

    private static final List<String> WINDOW_COLUMNS = List.of("window_start", "window_end", "window_time");
    private static final List<String> TYPES = List.of(
            "STRING",
            "VARCHAR",
            "BOOLEAN",
            "BYTES",
            "DECIMAL",
            "TINYINT",
            "SMALLINT",
            "INT",
            "INTEGER",
            "BIGINT",
            "FLOAT",
            "DOUBLE",
            "DATE",
            "TIME",
            "TIMESTAMP",
            "TIMESTAMP_LTZ");
    private static final Map<String, String> FOREIGN_TYPES = Map.of(
            "text", "STRING",
            "uuid", "STRING",
            "jsonb", "STRING",
            "timestamptz", "TIMESTAMP_LTZ",
            "datetime", "TIMESTAMP",
            "bytea", "BYTES",
            "long", "BIGINT",
            "int8", "BIGINT",
            "int4", "INT",
            "bool", "BOOLEAN");
    private static final Map<String, String> FOREIGN_FUNCTIONS = Map.of(
            "date_trunc", "FLOOR(ts TO HOUR)",
            "to_char", "DATE_FORMAT(ts, 'yyyy-MM-dd')",
            "string_agg", "LISTAGG(text, ',')",
            "length", "CHAR_LENGTH(text)",
            "nvl", "COALESCE(a, b)");

    private final SqlTokens tokens;
    private final Vocabulary vocabulary;
    private final WindowMistakes window;
    private final List<Rule> rules = new ArrayList<>();

    private KnownMistakes(SqlTokens tokens, Vocabulary vocabulary) {
        this.tokens = tokens;
        this.vocabulary = vocabulary;
        window = new WindowMistakes(tokens);
        names();
        windows();
        expressions();
        options();
    }

    static Optional<WeirException> match(String message, SqlTokens tokens, Vocabulary vocabulary) {
        for (Rule rule : new KnownMistakes(tokens, vocabulary).rules) {
            Matcher matcher = rule.pattern.matcher(message);
            if (matcher.find()) {
                return Optional.of(rule.wording.apply(matcher));
            }
        }
        return Optional.empty();
    }

    private void names() {
        on("^(?:Column|Unknown field|Unknown target column) '(.+?)'(?: not found|$)", m -> noColumn(m.group(1)));
        on("^Unknown identifier '(.+?)'", m -> isColumnOrType(m.group(1)));
        on("^Invalid column name '(.+?)' for rowtime attribute", m -> noColumn(m.group(1)));
        on("^The rowtime attribute field '(.+?)' is not defined", m -> noColumn(m.group(1)));
        on("^Primary key column '(.+?)' is not defined", m -> noColumn(m.group(1)));
        on("^Object '(.+?)' not found", m -> noTable(m.group(1)));
        on("^(?:Cannot find table|Source table) '.*`(.+?)`'", m -> noTable(m.group(1)));
        on("^Tables or views with the identifier '.*\\.(.+?)' doesn't exist", m -> noTable(m.group(1)));
        on("^Could not execute SHOW CREATE \\w+\\. \\w+ with identifier .*`(.+?)` does not", m -> noTable(m.group(1)));
        on(
                "^Table '(.+?)' not found",
                m -> new WeirException(ErrorCode.UNDEFINED_TABLE, "No table in FROM is called \"" + m.group(1) + "\".")
                        .near(m.group(1)));
        on(
                "^A database with name \\[(.+?)] does not exist|^Database '(?:.*'\\.')?(.+?)' doesn't exist",
                m -> noSchema(m.group(1) != null ? m.group(1) : m.group(2)));
        on(
                "^Column '(.+?)' is ambiguous",
                m -> new WeirException(ErrorCode.AMBIGUOUS_COLUMN, "Column \"" + m.group(1) + "\" is ambiguous.")
                        .withHint("Put its table's name in front of it."));
        on(
                "^A (?:\\w+ )?[cC]olumn (?:named|with the same name) ['`](.+?)['`]",
                m -> new WeirException(ErrorCode.DUPLICATE_COLUMN, "Column \"" + m.group(1) + "\" appears twice.")
                        .near(m.group(1)));
    }

    private void windows() {
        on(
                "requires the timecol is a time attribute type|^Window aggregate can only be defined over a time attribute",
                m -> window.noWatermark());
        on(
                "requires the timecol to be TIMESTAMP or TIMESTAMP_LTZ, but is (.+)\\.",
                m -> window.notATime(plain(m.group(1))));
        on(
                "^(?:Cannot apply '|Invalid number of arguments to function '|No match found for function signature )"
                        + "\\$?(TUMBLE|HOP|CUMULATE|SESSION)\\b",
                m -> window.wrongArguments(m.group(1)));
        on(
                "^Cannot apply '\\$SCALAR_QUERY'",
                m -> window.unknownFunction()
                        .orElseGet(() -> new WeirException(
                                ErrorCode.SYNTAX_ERROR, "A subquery that stands for a value must have one column.")));
        on(
                "^Only constant window descriptors",
                m -> window.wrongLength(
                        "A window's length must be an interval literal.", "Quote its number: INTERVAL '5' MINUTE."));
        on(
                "^Window aggregate only support SECOND",
                m -> window.wrongLength(
                        "A window can't be measured in months or years.",
                        "Use days, or roll daily windows up in PostgreSQL with date_trunc."));
        on(
                "requires .*(?:to be|must be) positive",
                m -> window.wrongLength(
                        "A window's lengths must be greater than zero.", "Write them as INTERVAL '5' MINUTE."));
        on(
                "^Invalid data type of (?:time field|expression) for watermark definition",
                m -> new WeirException(
                                ErrorCode.TYPE_MISMATCH,
                                "A watermark and its column must be TIMESTAMP or TIMESTAMP_LTZ, with a precision of at"
                                        + " most 3.")
                        .withHint(
                                "Declare the column as TIMESTAMP(3), or compute one: ts AS TO_TIMESTAMP_LTZ(millis, 3).")
                        .near("WATERMARK"));
        on(
                "^Interval field value (\\S+) exceeds precision of (\\w+)",
                m -> new WeirException(
                                ErrorCode.OUT_OF_RANGE,
                                "An interval of more than two digits needs its number of digits stated.")
                        .withHint("Write INTERVAL '" + m.group(1).replace(",", "") + "' " + m.group(2) + "("
                                + m.group(1).replace(",", "").length() + ")."));
        on(
                "^Illegal interval literal format",
                m -> new WeirException(ErrorCode.SYNTAX_ERROR, "This is not a valid interval.")
                        .withHint("Write an interval as INTERVAL '5' MINUTE."));
    }

    private void expressions() {
        on(
                "^Expression '(.+?)' is not being grouped",
                m -> new WeirException(
                                ErrorCode.GROUPING_ERROR,
                                "Column \"" + m.group(1) + "\" is neither in GROUP BY nor inside an aggregate.")
                        .withHint(
                                groupsByNumber()
                                        ? "GROUP BY takes no column numbers in Flink SQL. Repeat the expression."
                                        : "Add it to GROUP BY, or aggregate it."));
        on(
                "^[Ii]mplicit type conversion between (\\w+) and (\\w+)",
                m -> new WeirException(
                                ErrorCode.TYPE_MISMATCH, m.group(1) + " can't be compared with " + m.group(2) + ".")
                        .withHint("Convert one side with CAST(value AS type)."));
        on(
                "Invalid function call:\\s+([^(\\s]+)\\((.*)\\)",
                m -> new WeirException(
                                ErrorCode.TYPE_MISMATCH,
                                "Function " + m.group(1) + " does not take (" + m.group(2) + ").")
                        .near(m.group(1)));
        on(
                "^Aggregate expression is illegal in (.+) clause",
                m -> new WeirException(ErrorCode.GROUPING_ERROR, "An aggregate is not allowed in " + m.group(1) + ".")
                        .withHint(m.group(1).equals("WHERE") ? "Use HAVING to filter groups." : null));
        on(
                "^No match found for function signature (?:\\S+\\.)?([^.(]+)\\((.*)\\)",
                m -> noFunction(m.group(1), m.group(2)));
        on(
                "(?s)^Cannot apply '(.+?)' to arguments of type '(.+?)'\\. Supported form\\(s\\): (.*)",
                m -> new WeirException(
                                ErrorCode.TYPE_MISMATCH,
                                "These types don't fit " + m.group(1) + ": " + plain(m.group(2)) + ".")
                        .withDetail("It takes: " + plain(m.group(3)).strip().replaceAll("\\s*\\R\\s*", "; "))
                        .withHint("Convert a value with CAST(value AS type)."));
        on(
                "^Could not find an implementation method 'retract'.* for function '(.+?)'",
                m -> new WeirException(
                                ErrorCode.NOT_SUPPORTED,
                                m.group(1)
                                        + " can't take back a row, which a bounded OVER or an input that updates needs.")
                        .near(m.group(1)));
        on(
                "^Invalid number of arguments to function '(.+?)'",
                m -> new WeirException(
                        ErrorCode.UNDEFINED_FUNCTION,
                        "Function " + m.group(1) + " does not take this number of arguments."));
        on(
                "^Cast function cannot convert value of type (.+) to type (.+)",
                m -> new WeirException(ErrorCode.TYPE_MISMATCH, m.group(1) + " can't be cast to " + m.group(2) + "."));
        on(
                "(?s)^Column types of query result and sink for '.*?([^.]+)' do not match\\.\\s*(?:Cause: )?(.*)",
                m -> new WeirException(
                                ErrorCode.TYPE_MISMATCH,
                                "The query's columns don't match those of \"" + m.group(1) + "\".")
                        .withDetail(m.group(2).replaceAll("\\R+", "\n")));
    }

    private void options() {
        on(
                "^Flink doesn't support ENFORCED mode",
                m -> new WeirException(ErrorCode.NOT_SUPPORTED, "Flink can't enforce a primary key.")
                        .withHint("Write PRIMARY KEY … NOT ENFORCED."));
        on(
                "(?s)^Invalid metadata key '(.+?)'.*reading:(.*)",
                m -> new WeirException(ErrorCode.UNDEFINED_COLUMN, "The table has no metadata '" + m.group(1) + "'.")
                        .withDetail("It has: " + String.join(", ", lines(m.group(2))) + ".")
                        .withHint(Suggestions.didYouMean(m.group(1), lines(m.group(2))))
                        .near(m.group(1)));
        on(
                "^Could not find any format factory for identifier '(.+?)'",
                m -> new WeirException(ErrorCode.INVALID_OPTION, "There is no format '" + m.group(1) + "'.")
                        .withHint("Use 'csv' or 'json'.")
                        .near(m.group(1)));
        on(
                "(?s)^Unsupported options found for '(.+?)'.*?Unsupported options:\\s+(\\S+).*Supported options:(.*)",
                m -> new WeirException(
                                ErrorCode.INVALID_OPTION,
                                "Connector '" + m.group(1) + "' has no option '" + m.group(2) + "'.")
                        .withHint(Suggestions.didYouMean(m.group(2), lines(m.group(3))))
                        .near(m.group(2)));
        on(
                "(?s)^Could not find any factory for identifier '(.+?)' that implements '.*?(Format)?Factory'.*are:(.*)",
                m -> new WeirException(
                                ErrorCode.INVALID_OPTION,
                                "There is no " + (m.group(2) == null ? "connector" : "format") + " '" + m.group(1)
                                        + "'.")
                        .withDetail("There are: " + String.join(", ", lines(m.group(3))) + ".")
                        .withHint(Suggestions.didYouMean(m.group(1), lines(m.group(3))))
                        .near(m.group(1)));
        on(
                "(?s)^One or more required options are missing.*are:(.*)",
                m -> new WeirException(
                        ErrorCode.INVALID_OPTION,
                        "The table needs the option '" + String.join("' and '", lines(m.group(1))) + "'."));
        on("^Invalid value for option '(.+?)'|^Could not parse value .* for key '(.+?)'", m -> {
            String key = m.group(1) != null ? m.group(1) : m.group(2);
            return new WeirException(ErrorCode.INVALID_OPTION, "The value of '" + key + "' is not valid.").near(key);
        });
    }

    /** Calcite has one message for an unknown column in an expression and for an unknown type. */
    private WeirException isColumnOrType(String name) {
        String type = FOREIGN_TYPES.get(name.toLowerCase(Locale.ROOT));
        int index = tokens.find(name).map(tokens.words()::indexOf).orElse(-1);
        boolean declared = tokens.get(0).is("CREATE")
                && !tokens.get(index - 1).is("AS")
                && tokens.get(index - 1).text().matches("\\w+|`.*`")
                && (tokens.get(index - 2).is("(") || tokens.get(index - 2).is(","));
        boolean cast = tokens.get(index - 1).is("AS")
                && tokens.get(index + 1).is(")")
                && !tokens.get(index - 3).is("FOR");
        if (!declared && !cast) {
            return noColumn(name);
        }
        return new WeirException(ErrorCode.UNDEFINED_OBJECT, "Flink SQL has no type \"" + name + "\".")
                .withHint(type != null ? "Use " + type + "." : Suggestions.didYouMean(name, TYPES))
                .near(name);
    }

    private WeirException noColumn(String name) {
        List<SqlTokens.Word> words = tokens.words();
        if (name.equals("*")) {
            for (int i = 0; i < words.size(); i++) {
                if (tokens.get(i + 1).is("(")
                        && tokens.get(i + 2).is("*")
                        && !tokens.get(i).is("COUNT")) {
                    return tokens.get(i)
                            .blame(new WeirException(ErrorCode.SYNTAX_ERROR, "Only COUNT takes a star.")
                                    .withHint("Did you mean COUNT(*)?"));
                }
            }
        }
        List<String> aliases = IntStream.range(0, words.size())
                .filter(i -> tokens.get(i - 1).is("AS") && tokens.get(i).text().matches("\\w+|`.*`"))
                .mapToObj(i -> tokens.get(i).value())
                .toList();
        List<String> known = new ArrayList<>(vocabulary.columns());
        known.addAll(WINDOW_COLUMNS);
        known.addAll(aliases);
        if (tokens.get(0).is("CREATE") && !tokens.get(1).is("MATERIALIZED")) {
            IntStream.range(0, words.size())
                    .filter(i -> tokens.get(i - 1).is("(") || tokens.get(i - 1).is(","))
                    .forEach(i -> known.add(tokens.get(i).value()));
        }
        known.removeIf(name::equals);
        String hint;
        if (tokens.get(0).is("CALL")) {
            hint = "Write a name as a string: '" + name + "'.";
        } else if (WINDOW_COLUMNS.contains(name)) {
            hint = "It comes from a window function. " + WindowMistakes.usage("TUMBLE");
        } else if (aliases.contains(name) && tokens.find("SELECT").isPresent()) {
            hint = "A select list's alias can't be used in WHERE or GROUP BY. Repeat its expression.";
        } else {
            hint = caseAware(name, known);
        }
        return window.bareArgument(name)
                .orElse(new WeirException(ErrorCode.UNDEFINED_COLUMN, "Column \"" + name + "\" does not exist.")
                        .withHint(hint)
                        .near(name));
    }

    private WeirException noTable(String name) {
        boolean asSchema = IntStream.range(0, tokens.words().size())
                .anyMatch(i -> tokens.get(i).value().equals(name)
                        && tokens.get(i + 1).is(".")
                        && Stream.of("FROM", "JOIN", "TABLE").anyMatch(tokens.get(i - 1)::is));
        if (asSchema) {
            return noSchema(name);
        }
        return new WeirException(ErrorCode.UNDEFINED_TABLE, "Table \"" + name + "\" does not exist.")
                .withHint(caseAware(name, vocabulary.tables()))
                .near(name);
    }

    private WeirException noSchema(String name) {
        return new WeirException(
                        ErrorCode.UNDEFINED_SCHEMA, "Schema \"" + name + "\" does not exist, or is closed to you.")
                .withHint(caseAware(name, vocabulary.schemas()))
                .near(name);
    }

    private boolean groupsByNumber() {
        return IntStream.range(0, tokens.words().size())
                .anyMatch(i ->
                        tokens.get(i).is("GROUP") && tokens.get(i + 2).text().matches("\\d+"));
    }

    private WeirException noFunction(String name, String arguments) {
        List<String> known = new ArrayList<>(vocabulary.functions());
        known.addAll(WindowMistakes.FUNCTIONS);
        if (known.stream().anyMatch(name::equalsIgnoreCase)) {
            return new WeirException(
                    ErrorCode.UNDEFINED_FUNCTION, "Function " + name + " does not take (" + plain(arguments) + ").");
        }
        String instead = FOREIGN_FUNCTIONS.get(name.toLowerCase(Locale.ROOT));
        return new WeirException(ErrorCode.UNDEFINED_FUNCTION, "Flink SQL has no function \"" + name + "\".")
                .withHint(instead != null ? "Use " + instead + "." : Suggestions.didYouMean(name, known))
                .near(name);
    }

    private static @Nullable String caseAware(String name, Collection<String> known) {
        String hint = Suggestions.didYouMean(name, known);
        return hint != null && known.stream().anyMatch(name::equalsIgnoreCase)
                ? hint + " Flink SQL tells capitals from small letters."
                : hint;
    }

    private static String plain(String types) {
        return types.replace("VARCHAR(2147483647)", "STRING")
                .replaceAll("<([A-Z][^<>]*)>", "$1")
                .replace("'", "");
    }

    private static List<String> lines(String text) {
        return text.strip().lines().toList();
    }

    private void on(String pattern, Function<MatchResult, WeirException> wording) {
        rules.add(new Rule(Pattern.compile(pattern), wording));
    }
}
