package dev.weir.server.view;

import static org.apache.flink.table.utils.EncodingUtils.escapeIdentifier;

import dev.weir.engine.pgtype.PgTypes;
import dev.weir.server.sql.Lexer.Token;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Writes a view's expressions in Flink's SQL. {@link Operations} has checked the types that each is applied to; this
 * checks the constants on which a meaning depends.
 */
final class ExpressionTranslator {
    private static final String CAPITALS = "'ABCDEFGHIJKLMNOPQRSTUVWXYZ'";
    private static final String SMALL_LETTERS = CAPITALS.toLowerCase(Locale.ROOT);
    private static final Set<String> UNITS = Set.of("YEAR", "QUARTER", "MONTH", "DAY", "HOUR", "MINUTE");

    private final ViewText text;
    private final Operations operations;
    private final PostgresView.TextRules rules;
    private final Supplier<String> subquery;
    private final CastTranslator casts;

    ExpressionTranslator(
            ViewText text, Operations operations, PostgresView.TextRules rules, Supplier<String> subquery) {
        this.text = text;
        this.operations = operations;
        this.rules = rules;
        this.subquery = subquery;
        casts = new CastTranslator(text, operations);
    }

    String value() {
        String value = primary();
        while (text.skipCast()) {
            value = casts.cast(value);
        }
        return value;
    }

    String sortKey() {
        String key = value();
        boolean descending = text.skip("desc");
        boolean nullsFirst = text.skip("nulls", "first") || (!text.skip("nulls", "last") && descending);
        return key + (descending ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }

    private String primary() {
        if (text.atNumber()) {
            BigDecimal number = text.number();
            if (text.skipCast()) {
                return casts.number(number);
            }
            // Flink refuses a bare number whose digits overflow a BIGINT.
            return number.unscaledValue().bitLength() < Long.SIZE
                    ? number.toPlainString()
                    : PgTypes.NUMERIC.literal(number);
        } else if (text.is(Token.STRING)) {
            String value = text.string();
            text.require(text.skipCast());
            return casts.constant(value);
        } else if (text.is(Token.QUOTED_NAME)) {
            String name = text.quotedName();
            return text.is('(') ? call(name) : column(name);
        } else if (text.is('(')) {
            return text.inParentheses(() -> text.isAny("select", "with") ? subquery.get() : operation());
        }
        return keywordForm();
    }

    private String column(String first) {
        boolean qualified = text.skip('.');
        String name = qualified ? text.quotedName() : first;
        if (QueryTranslator.GENERATED.contains(name)) {
            throw Untranslatable.generated(name);
        }
        return (qualified ? escapeIdentifier(first) + "." : "") + escapeIdentifier(name);
    }

    private String keywordForm() {
        Optional<String> clock =
                text.takeAny("current_timestamp", "current_date", "current_time", "localtimestamp", "localtime");
        if (clock.isPresent()) {
            throw Untranslatable.clock(clock.get());
        } else if (text.skip("null")) {
            return text.skipCast() ? casts.nullValue() : "NULL";
        } else if (text.skip("case")) {
            return caseExpression();
        } else if (text.skip("extract")) {
            return "EXTRACT"
                    + text.inParentheses(() -> {
                        String unit =
                                unit(text.is(Token.QUOTED_NAME) ? text.quotedName() : text.word(), "EXTRACT", "DOY");
                        text.expect("from");
                        return unit + " FROM " + value();
                    });
        } else if (text.skip("trim")) {
            return "TRIM"
                    + text.inParentheses(() -> {
                        String side =
                                text.takeAny("both", "leading", "trailing").orElse("BOTH");
                        text.expect("from");
                        return side + " ' ' FROM " + value();
                    });
        } else if (text.skip("substring")) {
            return substring();
        }
        return text.isAny("coalesce", "nullif")
                ? text.expectAny("coalesce", "nullif") + arguments()
                : text.expectAny("true", "false");
    }

    private static String unit(String written, String function, String alsoAllowed) {
        String unit = written.toUpperCase(Locale.ROOT);
        if (!UNITS.contains(unit) && !unit.equals(alsoAllowed)) {
            throw Untranslatable.part(function + " by " + unit);
        }
        return unit;
    }

    private String caseExpression() {
        StringBuilder sql = new StringBuilder("CASE");
        if (!text.isAny("when")) {
            sql.append(' ').append(value());
        }
        while (!text.skip("end")) {
            sql.append(" " + text.expectAny("when", "then", "else") + " " + value());
        }
        return sql.append(" END").toString();
    }

    /** What stands within a pair of parentheses. */
    private String operation() {
        if (text.skip("not")) {
            return "NOT " + value();
        } else if (text.skip("exists")) {
            return "EXISTS " + text.inParentheses(subquery);
        } else if (text.skip('-')) {
            return "- " + value();
        }
        String left = value();
        if (text.isAny("and", "or")) {
            StringBuilder sql = new StringBuilder(left);
            while (text.isAny("and", "or")) {
                sql.append(" " + text.expectAny("and", "or") + " " + value());
            }
            return sql.toString();
        } else if (text.skip("is", "distinct", "from")) {
            return left + " IS DISTINCT FROM " + value();
        } else if (text.skip("is")) {
            String test = text.skip("not") ? " IS NOT " : " IS ";
            return left + test + text.expectAny("null", "true", "false", "unknown");
        } else if (text.skip("in")) {
            return left + " IN " + text.inParentheses(subquery);
        }
        String operator = text.operator();
        return operator.isEmpty() ? left : binary(left, operator);
    }

    private String binary(String left, String operator) {
        if ((operator.equals("=") && text.skip("any")) || (operator.equals("<>") && text.skip("all"))) {
            return left + (operator.equals("=") ? " IN " : " NOT IN ") + text.inParentheses(this::elements);
        }
        return switch (operator) {
            case "~~" -> left + " LIKE " + value();
            case "!~~" -> left + " NOT LIKE " + value();
            case "~~*" -> lower(left) + " LIKE " + lower(value());
            case "!~~*" -> lower(left) + " NOT LIKE " + lower(value());
            case "/" -> left + division();
            default -> left + " " + operator + " " + value();
        };
    }

    /** How PostgreSQL keeps the list of an {@code IN}. One of {@code varchar} values is cast to text as a whole. */
    private String elements() {
        boolean cast = text.skip('(');
        if (!text.skip("array")) {
            throw Untranslatable.part("ANY or ALL");
        }
        text.expect('[');
        String elements = text.joined(this::value);
        text.expect(']');
        text.require(!cast
                || (text.skip(')')
                        && text.skipCast()
                        && text.quotedName().equals("text")
                        && text.skip('[')
                        && text.skip(']')));
        return elements;
    }

    /**
     * The two round a quotient of decimals to different numbers of places, so only an exact one will do. In a view that has
     * any, only a constant divisor shows whether this is one.
     */
    private String division() {
        if (!operations.dividesDecimals()) {
            return " / " + value();
        }
        ViewText ahead = text.fork();
        if (ahead.atNumber()) {
            BigDecimal divisor = ahead.number();
            boolean isDecimal = ahead.skipCast() ? ahead.skip("numeric") : divisor.scale() > 0;
            String written = value();
            if (!isDecimal) {
                return " / " + written;
            }
            if (divisor.signum() != 0 && !ahead.is('(') && !ahead.is(':')) {
                BigDecimal reciprocal = BigDecimal.ONE.divide(divisor, MathContext.DECIMAL64);
                if (reciprocal.multiply(divisor).compareTo(BigDecimal.ONE) == 0) {
                    return " * " + PgTypes.NUMERIC.literal(reciprocal);
                }
            }
        }
        throw Untranslatable.part("a division of decimals, which Flink rounds to other places");
    }

    private String call(String name) {
        return switch (name) {
            case "count", "sum", "avg", "min", "max" -> aggregate(name);
            case "bool_and" -> aggregate("min");
            case "bool_or" -> aggregate("max");
            case "row_number" -> rowNumber();
            case "abs",
                    "ceil",
                    "ceiling",
                    "floor",
                    "round",
                    "ltrim",
                    "rtrim",
                    "char_length",
                    "left",
                    "right",
                    "replace" -> name + arguments();
            case "length" -> "CHAR_LENGTH" + arguments();
            case "btrim" -> "TRIM" + arguments();
            case "date" -> "CAST(" + arguments() + " AS DATE)";
            case "lower" -> lower(arguments());
            case "upper" -> upper(arguments());
            case "substr", "substring" -> substring();
            case "date_trunc" ->
                "FLOOR"
                        + text.inParentheses(() -> {
                            if (!text.is(Token.STRING)) {
                                throw Untranslatable.part("date_trunc by a unit that is no constant");
                            }
                            String unit = unit(text.string(), name, "SECOND");
                            text.require(text.skipCast() && text.quotedName().equals("text"));
                            text.expect(',');
                            return value() + " TO " + unit;
                        });
            default -> throw Untranslatable.part("the function " + name);
        };
    }

    private String arguments() {
        return text.inParentheses(() -> text.joined(this::value));
    }

    private String substring() {
        return "SUBSTRING"
                + text.inParentheses(() -> {
                    String whole = value();
                    text.require(text.skip("from") || text.skip(','));
                    String start = whole + " FROM " + value();
                    return text.skip("for") || text.skip(',') ? start + " FOR " + value() : start;
                });
    }

    private String aggregate(String name) {
        String call = name
                + text.inParentheses(() -> text.skip('*') ? "*" : (text.skip("distinct") ? "DISTINCT " : "") + value());
        if (!text.skip("filter")) {
            return call;
        }
        return call + " FILTER "
                + text.inParentheses(() -> {
                    text.expect("where");
                    return "WHERE " + value();
                });
    }

    private String rowNumber() {
        text.inParentheses(() -> "");
        text.expect("over");
        return "ROW_NUMBER() OVER "
                + text.inParentheses(() -> {
                    String partition = text.skip("partition", "by") ? "PARTITION BY " + text.joined(this::value) : "";
                    return text.skip("order", "by") ? partition + " ORDER BY " + text.joined(this::sortKey) : partition;
                });
    }

    private String lower(String value) {
        return inCase("LOWER", value, CAPITALS, SMALL_LETTERS);
    }

    private String upper(String value) {
        return inCase("UPPER", value, SMALL_LETTERS, CAPITALS);
    }

    /** Flink changes each letter into one other. In the C locale, PostgreSQL changes only those of ASCII. */
    private String inCase(String function, String value, String from, String to) {
        return switch (rules.upper()) {
            case "IÉß" -> function + "(" + value + ")";
            case "Iéß" -> "TRANSLATE(%s, %s, %s)".formatted(value, from, to);
            default -> throw Untranslatable.part("a change of letter case, which follows the database's locale");
        };
    }
}
