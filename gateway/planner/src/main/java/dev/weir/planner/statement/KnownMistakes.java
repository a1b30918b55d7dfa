package dev.weir.planner.statement;

import dev.weir.engine.connector.Connectors;
import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.Suggestions;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.builtin.Formats;
import dev.weir.engine.pgtype.PgType;
import dev.weir.engine.pgtype.PgTypes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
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
    private static final Map<String, String> FOREIGN_TYPES =
            Map.of("jsonb", "STRING", "datetime", "TIMESTAMP", "long", "BIGINT");
    private static final Map<String, String> FOREIGN_FUNCTIONS = Map.of(
            "date_trunc",
            "FLOOR(ts TO HOUR)",
            "to_char",
            "DATE_FORMAT(ts, 'yyyy-MM-dd')",
            "string_agg",
            "LISTAGG(text, ',')",
            "length",
            "CHAR_LENGTH(text)",
            "percentile_cont",
            "PERCENTILE(value, 0.5)",
            "nvl",
            "COALESCE(a, b)");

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
        shapes();
        expressions();
        options();
    }

    static Optional<WeirException> match(String message, SqlTokens tokens, Vocabulary vocabulary) {
        for (Rule rule : new KnownMistakes(tokens, vocabulary).rules) {
            Matcher matcher = rule.pattern.matcher(Sentences.plain(message));
            if (matcher.find()) {
                return Optional.of(rule.wording.apply(matcher));
            }
        }
        return Optional.empty();
    }

    /** What is wrong with a call that takes a table, for a failure whose message does not tell. */
    static Optional<WeirException> inTableCall(SqlTokens tokens, Vocabulary vocabulary) {
        KnownMistakes mistakes = new KnownMistakes(tokens, vocabulary);
        TableCallMistakes calls = new TableCallMistakes(tokens);
        return calls.misshapen()
                .or(() -> calls.unknownColumn(mistakes.inputColumns())
                        .map(name -> name.blame(mistakes.noColumn(name.value()))))
                .or(calls::patternByConstant);
    }

    private void names() {
        on("^Invalid column '(.+?)' for PARTITION BY", m -> noColumn(m.group(1)));
        on("(?s)^Field names must be unique.*\\[([^,\\]]+)", m -> twice(m.group(1)));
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
        on("^A (?:\\w+ )?[cC]olumn (?:named|with the same name) ['`](.+?)['`]", m -> twice(m.group(1)));
    }

    private static WeirException twice(String column) {
        return new WeirException(ErrorCode.DUPLICATE_COLUMN, "Column \"" + column + "\" appears twice.").near(column);
    }

    private void windows() {
        on(
                "^Only tables with set semantics|^Table argument .* requires a time attribute|^Invalid column .*`on_time`"
                        + "|^Invalid time attribute declaration",
                m -> Stream.of("TO_CHANGELOG", "FROM_CHANGELOG")
                        .filter(name -> tokens.find(name).isPresent())
                        .findFirst()
                        .map(name -> new WeirException(ErrorCode.NOT_SUPPORTED, name + " is not supported.").near(name))
                        .or(() -> inTableCall(tokens, vocabulary))
                        .orElseGet(window::noWatermark));
        on("^Unsupported data type for time attribute.* has data type '(.+)'", m -> window.notATime(m.group(1)));
        on(
                "^(\\w+) table function .* integral multiple of (\\w+), but got \\w+ (\\d+) ms and \\w+ (\\d+) ms",
                m -> window.notAMultiple(
                        m.group(1), Long.parseLong(m.group(3)), m.group(2), Long.parseLong(m.group(4))));
        on(
                "^(\\w+) table function parameters must satisfy abs\\(offset\\)",
                m -> new WeirException(ErrorCode.INVALID_WINDOW, "A window's offset must be shorter than its size.")
                        .withHint(TableCallMistakes.usage(m.group(1)))
                        .near(m.group(1)));
        on(
                "^The watermark declaration's output data type '(.+?)' is different .* type '(.+?)'",
                m -> new WeirException(
                                ErrorCode.TYPE_MISMATCH,
                                "The watermark is a " + m.group(1) + ", but its column is a " + m.group(2) + ".")
                        .withHint("Compute it from its own column: WATERMARK FOR ts AS ts - INTERVAL '30' SECOND.")
                        .near("WATERMARK"));
        on(
                "requires the timecol is a time attribute type|^Window aggregate can only be defined over a time attribute",
                m -> window.noWatermark());
        on(
                "requires the timecol to be TIMESTAMP or TIMESTAMP_LTZ, but is (.+)\\.",
                m -> window.notATime(plain(m.group(1))));
        on(
                "^(?:Cannot apply '|Invalid number of arguments to function '|No match found for function signature )"
                        + "\\$?(" + String.join("|", TableCallMistakes.FUNCTIONS) + ")\\b",
                m -> wrongCall(m.group(1)));
        on(
                "^(?:Invalid function call:\\s+|Cannot call table function here: ')("
                        + String.join("|", TableCallMistakes.FUNCTIONS) + ")\\b",
                m -> wrongCall(m.group(1)));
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
                "^Illegal (?:interval literal format|INTERVAL literal)",
                m -> new WeirException(ErrorCode.SYNTAX_ERROR, "This is not a valid interval.")
                        .withHint("Write an interval as INTERVAL '5' MINUTE."));
    }

    private WeirException wrongCall(String function) {
        return new TableCallMistakes(tokens).misshapen().orElseGet(() -> TableCallMistakes.wrongArguments(function));
    }

    /** Queries that are valid SQL, in a shape that Flink has no plan for. */
    private void shapes() {
        reword(
                "^Over Agg: The window rank function requires order by",
                ErrorCode.INVALID_WINDOW,
                "OVER",
                "A rank needs an ORDER BY of at least one column.",
                "Write OVER (PARTITION BY key ORDER BY column).");
        reword(
                "^OVER must be applied to aggregate function",
                ErrorCode.NOT_SUPPORTED,
                "OVER",
                "OVER must come straight after an aggregate or a rank.",
                "In place of FILTER, write SUM(CASE WHEN condition THEN value END) OVER (…).");
        reword(
                "^\\w+ aggregate function does not support type",
                ErrorCode.TYPE_MISMATCH,
                "SELECT",
                "An aggregate here can't take a value of this type.",
                "Aggregate a number, a text or a time.");
        reword(
                "is not supported as a ORDER_BY/GROUP_BY/JOIN_EQUAL field",
                ErrorCode.TYPE_MISMATCH,
                "SELECT",
                "A value of this type can't be sorted, grouped or joined by here.",
                "Use a number, a text or a time that is computed from it.");
        reword(
                "^Union fields with time attributes",
                ErrorCode.NOT_SUPPORTED,
                "UNION",
                "A time column of this UNION has a watermark on one side, and has none or has lost it on the other.",
                "Join or group after the UNION, or write CAST(ts AS TIMESTAMP(3)) on both sides.");
        reword(
                "^Rank end is not specified",
                ErrorCode.NOT_SUPPORTED,
                "OVER",
                "A rank must be filtered to the first rows.",
                "Select from it with WHERE rank <= 10, or rank the result in PostgreSQL.");
        reword(
                "^OVER windows' ordering in stream mode|^Non-time attribute sort is not|^The window can only be ordered",
                ErrorCode.NOT_SUPPORTED,
                "OVER",
                "This OVER must be ordered by the stream's time column alone, ascending.",
                "Order by the column that the WATERMARK is for.");
        reword(
                "^Sort on a non-time-attribute|Primary sort order of a streaming table|^FETCH is missed",
                ErrorCode.NOT_SUPPORTED,
                "ORDER",
                "Rows that keep arriving can be sorted only by their time column, ascending.",
                "Leave ORDER BY out here, and sort when you read the result.");
        reword(
                "^You must specify either rowtime or proctime for order by|^First column of ORDER BY must be",
                ErrorCode.INVALID_QUERY,
                "ORDER",
                "MATCH_RECOGNIZE must be ordered by the stream's time column first.",
                "Order by the column that the WATERMARK is for.");
        reword(
                "^Temporal Table Join requires (?:primary key|time)|^Event-Time Temporal Table Join requires both"
                        + "|^Processing-time temporal join|^Temporal table join currently only supports .FOR SYSTEM",
                ErrorCode.NOT_SUPPORTED,
                "SYSTEM_TIME",
                "FOR SYSTEM_TIME AS OF can't join these tables by this time.",
                "Join an ordinary table as of a PROCTIME() column, or a table with a primary key and a watermark as of"
                        + " the column that the other table's WATERMARK is for.");
        on("^(\\w+) doesn't support consuming .*changes", m -> consumesNoChanges(m.group(1)));
        on(
                "^Table sink .* doesn't support consuming",
                m -> new WeirException(
                                ErrorCode.NOT_SUPPORTED,
                                "This query updates its rows, and its target can only be added to.")
                        .withHint("Group by a window, or write to a table that has a primary key."));

        reword(
                "^All correlation variables should resolve to the same namespace",
                ErrorCode.NOT_SUPPORTED,
                "FROM",
                "UNNEST, LATERAL or a subquery can refer to only one of the tables in this FROM.",
                "Join those tables in a WITH clause, and refer to that.");
        on(
                "^not a query: ",
                m -> new WeirException(ErrorCode.SYNTAX_ERROR, "EXISTS takes a query in parentheses.").near("EXISTS"));
        reword(
                "^Rank end should not less than zero",
                ErrorCode.INVALID_QUERY,
                "OVER",
                "The filter on the rank lets no row through.",
                "Ranks start at 1.");
        reword(
                "^Temporal table join requires an equality condition",
                ErrorCode.NOT_SUPPORTED,
                "SYSTEM_TIME",
                "A lookup join needs a column of the table to equal a key.",
                "Write ON table.column = expression, with any cast or function on the stream's side.");
        reword(
                "^Unsupported type 'NULL'|^Illegal use of 'NULL'|^Unsupported data type encountered: NULL|^The null type is",
                ErrorCode.TYPE_MISMATCH,
                "NULL",
                "Flink can't tell the type of this NULL.",
                "Write CAST(NULL AS type).");
        reword(
                "^Decimal (?:precision|scale) must be between",
                ErrorCode.OUT_OF_RANGE,
                "DECIMAL",
                "A DECIMAL has from 1 to 38 digits, and no more than that after the point.",
                "Write DECIMAL(digits, digits after the point), such as DECIMAL(12, 2).");
        reword(
                "^Ordinal out of range",
                ErrorCode.INVALID_QUERY,
                "ORDER",
                "The select list has no column of this number.",
                "Columns count from 1.");
    }

    private static WeirException consumesNoChanges(String node) {
        String part = Map.of(
                        "Over",
                        "OVER",
                        "Match",
                        "MATCH_RECOGNIZE",
                        "Join",
                        "JOIN",
                        "Sort",
                        "ORDER",
                        "Window",
                        "DESCRIPTOR")
                .entrySet()
                .stream()
                .filter(entry -> node.contains(entry.getKey()))
                .max(Comparator.comparing(entry -> node.indexOf(entry.getKey())))
                .map(Map.Entry::getValue)
                .orElse("FROM");
        return new WeirException(
                        ErrorCode.NOT_SUPPORTED,
                        "This part of the query needs rows that never change, and its input updates them.")
                .withHint(
                        "A GROUP BY without a window, a rank and an outer join update their rows. Use a window there.")
                .near(part);
    }

    private void reword(String pattern, ErrorCode code, String near, String message, String hint) {
        on(pattern, m -> new WeirException(code, message).withHint(hint).near(near));
    }

    private void expressions() {
        on(
                "^Expression '(.+?)' is not being grouped",
                m -> new WeirException(
                                ErrorCode.GROUPING_ERROR,
                                "Column \"" + m.group(1) + "\" is neither in GROUP BY nor inside an aggregate.")
                        .withHint(groupingHint(m.group(1))));
        on("^Unsupported Function: '(\\w+)'", m -> unknownFunction(m.group(1), List.of()));
        on("^[Ii]mplicit type conversion between (.+?) and (.+?) is not supported( on join)?", m -> {
            WeirException error = new WeirException(
                            ErrorCode.TYPE_MISMATCH, m.group(1) + " can't be compared with " + m.group(2) + ".")
                    .withHint("Convert one side with CAST(value AS type).");
            return m.group(3) == null ? error : error.near("ON");
        });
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
                "^No match found for function signature (?:[^\\s(]+\\.)?([^.(]+)\\((.*)\\)",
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
                "(?s)^Invalid metadata key '(.*?)'.*reading:(.*)",
                m -> new WeirException(ErrorCode.UNDEFINED_COLUMN, "The table has no metadata '" + m.group(1) + "'.")
                        .withDetail("It has: " + String.join(", ", lines(m.group(2))) + ".")
                        .withHint(Suggestions.didYouMean(m.group(1), lines(m.group(2))))
                        .near(m.group(1)));
        on(
                "^Could not find any format factory for identifier '(.+?)'",
                m -> new WeirException(ErrorCode.INVALID_OPTION, "There is no format '" + m.group(1) + "'.")
                        .withHint("Use one of '" + String.join("', '", Formats.NAMES) + "'.")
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
                        .withDetail("Weir reads "
                                + String.join(", ", m.group(2) == null ? Connectors.NAMES : Formats.NAMES)
                                + ".")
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
        String folded = name.toLowerCase(Locale.ROOT);
        String type = PgTypes.reading(folded).map(PgType::flinkName).orElse(FOREIGN_TYPES.get(folded));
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

    private List<String> aliases() {
        return IntStream.range(0, tokens.words().size())
                .filter(i -> tokens.get(i - 1).is("AS") && tokens.get(i).text().matches("\\w+|`.*`"))
                .mapToObj(i -> tokens.get(i).value())
                .toList();
    }

    private List<String> inputColumns() {
        List<String> known = new ArrayList<>(vocabulary.columns());
        // One call's columns can be another's input.
        if (new TableCallMistakes(tokens).calls().size() > 1) {
            known.addAll(WINDOW_COLUMNS);
            known.add("rowtime");
        }
        known.addAll(aliases());
        return known;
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
        List<String> known = inputColumns();
        known.addAll(WINDOW_COLUMNS);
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
            hint = "It comes from a window function. " + TableCallMistakes.usage("TUMBLE");
        } else if (aliases().contains(name) && tokens.find("SELECT").isPresent()) {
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

    private String groupingHint(String column) {
        if (IntStream.range(0, tokens.words().size())
                .anyMatch(i ->
                        tokens.get(i).is("GROUP") && tokens.get(i + 2).text().matches("\\d+"))) {
            return "GROUP BY takes no column numbers in Flink SQL. Repeat the expression.";
        }
        // Calcite asks this even of an outer query's column (CALCITE-7540).
        boolean mayBeOuter = column.contains(".")
                && tokens.words().stream().filter(word -> word.is("SELECT")).count() > 1;
        return "Add it to GROUP BY, or aggregate it."
                + (mayBeOuter
                        ? " If it is an outer query's, do the grouping in a subquery in FROM, and use the column outside that."
                        : "");
    }

    private WeirException noFunction(String name, String arguments) {
        List<String> known = new ArrayList<>(vocabulary.functions());
        known.addAll(TableCallMistakes.FUNCTIONS);
        if (known.stream().anyMatch(name::equalsIgnoreCase)) {
            return new WeirException(
                    ErrorCode.UNDEFINED_FUNCTION, "Function " + name + " does not take (" + plain(arguments) + ").");
        }
        return unknownFunction(name, known);
    }

    static WeirException unknownFunction(String name, List<String> known) {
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
        return types.replaceAll("<([A-Z][^<>]*)>", "$1").replace("'", "");
    }

    private static List<String> lines(String text) {
        return text.strip().lines().toList();
    }

    private void on(String pattern, Function<MatchResult, WeirException> wording) {
        rules.add(new Rule(Pattern.compile(pattern), wording));
    }
}
