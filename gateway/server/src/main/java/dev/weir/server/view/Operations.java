package dev.weir.server.view;

import dev.weir.server.catalog.Store;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The operators, functions and casts that a view calls, as PostgreSQL resolved them by their arguments' types. */
record Operations(List<Operation> all) {
    private record Operation(String signature, String description) {}

    private static final String COMPARES = "(eq|ne|lt|le|gt|ge)";

    /** PostgreSQL's own functions, those behind operators included, that Flink's match. */
    private static final Pattern SAME = anyOf(
            "(int[248]{1,2}|float[48]{1,2}|bool|numeric_|date_|time_|timestamp_|timestamptz_)" + COMPARES + "\\(.*",
            "(date_" + COMPARES + "_timestamp|timestamp_" + COMPARES + "_date)\\(.*",
            "(text|bytea|uuid_)(eq|ne)\\(.*",
            "(int[248]{1,2}|float[48]{1,2})(pl|mi|mul|div|mod|um)\\(.*",
            "numeric_(add|sub|mul|div|mod|uminus)\\(.*",
            "timestamp(tz)?_(pl|mi)_interval\\(.*",
            "text(cat|like|nlike|iclike|icnlike)\\(text,text\\)",
            "(int[248]|float8|numeric)\\(int[248]\\)|float8\\((float4|numeric)\\)|numeric\\(numeric,int4\\)",
            "int[248]\\((numeric|float8)\\)",
            "date\\(timestamp\\)|timestamp\\(date\\)|date_trunc\\(text,timestamp\\)|extract\\(text,(timestamp|date)\\)",
            "(abs|ceil|ceiling|floor|sum|avg|min|max)\\((int[248]|float8|numeric)\\)|round\\(numeric(,int4)?\\)",
            "(length|char_length|lower|upper|btrim|ltrim|rtrim)\\(text\\)|replace\\(text,text,text\\)",
            "(left|right|substr|substring)\\(text,int4(,int4)?\\)",
            "count\\((any)?\\)|(min|max)\\((float4|date|time|timestamp|timestamptz)\\)|bool_(and|or)\\(bool\\)",
            "row_number\\(\\)",
            "cast (int[248]|uuid) to (text|varchar)|cast (text|varchar) to (int[248]|float8|numeric)");

    /** Those that match only in a database that sorts text by its bytes. */
    private static final Pattern SAME_BY_BYTES = anyOf("text_(lt|le|gt|ge)\\(.*", "(min|max)\\(text\\)");

    private static final Pattern CLOCKS =
            anyOf("(now|clock_timestamp|statement_timestamp|transaction_timestamp)\\(\\)");

    private static final Pattern FUNCTION = Pattern.compile(":(?:funcid|aggfnoid|winfnoid) (\\d+)");
    private static final Pattern OPERATOR = Pattern.compile(":(?:opno|eqop) (\\d+)");
    private static final Pattern WINDOW_ORDER = Pattern.compile(":orderClause \\(([^)]*)\\)");
    private static final Pattern SORT_OPERATOR = Pattern.compile(":sortop (\\d+)");
    /** 0 is no collation, and 100 the database's. */
    private static final Pattern OWN_COLLATION = Pattern.compile(":varcollid (?!0 |100 )");

    private static final Pattern TEXT_CAST = Pattern.compile("\\{COERCEVIAIO ");
    private static final Pattern RESULT_TYPE =
            Pattern.compile(":(?:var|const|funcresult|opresult|result|case|coalesce|agg|win)type (\\d+)");

    /** Objects that came with PostgreSQL have numbers below 16384. Any other gets a signature that matches nothing. */
    private static final String DESCRIBE = """
            WITH called (rank, function, description) AS (
                SELECT 1, oid, 'the function ' || oid::regprocedure FROM pg_proc WHERE oid = ANY (?::text::oid[])
                UNION ALL
                SELECT 2, oprcode::oid, concat_ws(' ', 'the operator', nullif(oprleft, 0)::regtype, oprname, oprright::regtype)
                FROM pg_operator WHERE oid = ANY (?::text::oid[]))
            SELECT CASE WHEN p.oid < 16384 THEN proname || '(' || array_to_string(ARRAY(
                       SELECT typname FROM unnest(proargtypes::oid[]) WITH ORDINALITY AS a (type, place)
                       JOIN pg_type t ON t.oid = type ORDER BY place), ',') || ')' ELSE '' END,
                   description, rank
            FROM called JOIN pg_proc p ON p.oid = function
            UNION ALL
            SELECT CASE WHEN source < 16384 AND target < 16384 THEN format('cast %s to %s', s.typname, t.typname) ELSE '' END,
                   concat_ws(' ', 'a cast', 'from ' || s.oid::regtype, 'to', target::regtype), 3
            FROM unnest(?::text::oid[], ?::text::oid[]) AS casts (source, target)
            LEFT JOIN pg_type s ON s.oid = source JOIN pg_type t ON t.oid = target
            ORDER BY 3, 2
            """;

    /** Fails unless Flink gives each of them the same meaning. */
    static Operations checked(Store store, PostgresView view) {
        String tree = view.tree();
        if (OWN_COLLATION.matcher(tree).find()) {
            throw Untranslatable.part("a column with a collation of its own");
        }
        List<Integer> casts =
                TEXT_CAST.matcher(tree).results().map(MatchResult::start).toList();
        List<Operation> all = store.list(
                DESCRIBE,
                row -> new Operation(row.getString(1), row.getString(2)),
                array(groups(FUNCTION, tree)),
                array(Stream.concat(
                        groups(OPERATOR, tree),
                        groups(WINDOW_ORDER, tree).flatMap(order -> groups(SORT_OPERATOR, order)))),
                array(casts.stream().map(cast -> typeOfNode(tree, tree.indexOf('{', cast + 1)))),
                array(casts.stream().map(cast -> typeOfNode(tree, cast))));
        for (Operation operation : all) {
            if (CLOCKS.matcher(operation.signature).matches()) {
                throw Untranslatable.clock(operation.signature);
            } else if (SAME_BY_BYTES.matcher(operation.signature).matches()) {
                if (!view.text().sortsByBytes()) {
                    throw Untranslatable.part(operation.description + ", which follows the database's collation");
                }
            } else if (!SAME.matcher(operation.signature).matches()) {
                throw Untranslatable.part(operation.description);
            }
        }
        return new Operations(all);
    }

    boolean dividesDecimals() {
        return has("numeric_div\\(.*");
    }

    boolean shiftsInstants() {
        return has("timestamptz_(pl|mi)_interval\\(.*");
    }

    boolean parsesDecimals() {
        return has("cast .* to numeric");
    }

    private boolean has(String signature) {
        return all.stream().anyMatch(operation -> operation.signature.matches(signature));
    }

    /** The type of the value of the node that opens there, or 0 if it does not say. */
    private static String typeOfNode(String tree, int opening) {
        StringBuilder ownFields = new StringBuilder();
        for (int i = opening + 1, depth = 1; depth > 0; i++) {
            switch (tree.charAt(i)) {
                case '\\' -> i++;
                case '{' -> depth++;
                case '}' -> depth--;
                default -> ownFields.append(depth == 1 ? tree.charAt(i) : ' ');
            }
        }
        return groups(RESULT_TYPE, ownFields.toString()).findFirst().orElse("0");
    }

    private static Stream<String> groups(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(match -> match.group(1));
    }

    private static String array(Stream<String> numbers) {
        return numbers.collect(Collectors.joining(",", "{", "}"));
    }

    private static Pattern anyOf(String... patterns) {
        return Pattern.compile(String.join("|", patterns));
    }
}
