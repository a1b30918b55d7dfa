package dev.weir.planner.dialect;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Spellings that Flink and PostgreSQL both take, with meanings so alike that a user would not notice. */
final class Refusals {
    private static final Set<String> FRACTIONS = Set.of("SECOND", "MILLISECOND", "MICROSECOND", "NANOSECOND");

    private Refusals() {}

    static void check(SqlCall call) {
        List<SqlNode> operands = call.getOperandList();
        String name = call.getOperator().getName().toUpperCase(Locale.ROOT);
        switch (name) {
            case "EXTRACT" -> checkField(call, SyntaxAmendments.unitOf(operands.get(0)));
            case "FLOOR", "CEIL" ->
                refuseIf(
                        operands.size() == 2
                                && SyntaxAmendments.unitOf(operands.get(1)).equals("WEEK"),
                        call,
                        "A week starts on Sunday in Flink, and on Monday in PostgreSQL.",
                        "For Monday, write TIMESTAMPADD(DAY, 1 - CAST(EXTRACT(ISODOW FROM t) AS INT), FLOOR(t TO DAY)).");
            case "LOG" ->
                refuseIf(
                        operands.size() == 1,
                        call,
                        "LOG of one number is to the base e in Flink, and to the base 10 in PostgreSQL.",
                        "Write LN or LOG10.");
            case "SUBSTRING", "SUBSTR" ->
                refuseIf(
                        operands.size() > 1 && startsBeforeTheText(operands),
                        call,
                        "Flink and PostgreSQL read a start below 1 differently.",
                        "Count from 1, or write RIGHT(text, n) for the last characters.");
            case "REGEXP_REPLACE" ->
                refuseIf(
                        operands.size() == 3,
                        call,
                        "REGEXP_REPLACE replaces every match in Flink, and only the first in PostgreSQL.",
                        "Add the argument 'g' for every match, or '' for the first.");
            case "ARRAY_AGG" ->
                refuseIf(
                        operands.size() > 1,
                        call,
                        "ARRAY_AGG takes no ORDER BY here. A window's rows are in order of event time.",
                        "Write ARRAY_SORT(ARRAY_AGG(x)) to order them by value.");
            case "OVER" ->
                refuseIf(
                        skipsNulls(operands.get(0)),
                        call,
                        "FIRST_VALUE and LAST_VALUE with OVER skip NULLs in Flink, and keep them in PostgreSQL.",
                        "Write IGNORE NULLS before OVER. To keep NULLs, put a value in their place with COALESCE too.");
            case "OVERLAPS" ->
                throw of(
                        call,
                        "OVERLAPS includes the end of a period in Flink, and leaves it out in PostgreSQL.",
                        "Write start1 < end2 AND start2 < end1, with <= to include the ends.");
            case "TO_DATE", "TO_TIMESTAMP", "TO_TIMESTAMP_LTZ", "DATE_FORMAT", "UNIX_TIMESTAMP", "FROM_UNIXTIME" ->
                refuseIf(
                        operands.size() > 1 && isPostgresPattern(operands.get(1)),
                        call,
                        name
                                + " takes Java's patterns, in which YYYY and DD are not the calendar's year and the month's day.",
                        "Write a pattern such as 'yyyy-MM-dd HH:mm:ss'.");
            default -> {}
        }
    }

    static boolean skipsNulls(SqlNode aggregate) {
        return aggregate instanceof SqlCall call && call.getOperator().getName().matches("(?i)(FIRST|LAST)_VALUE");
    }

    private static void checkField(SqlCall call, String unit) {
        refuseIf(
                unit.equals("DOW"),
                call,
                "DOW counts from Sunday as 1 in Flink, and as 0 in PostgreSQL.",
                "Write EXTRACT(ISODOW FROM t), which counts from Monday as 1, or DAYOFWEEK(t), from Sunday as 1.");
        refuseIf(
                FRACTIONS.contains(unit),
                call,
                "EXTRACT(" + unit + " …) keeps one part of the seconds in Flink, and all of them in PostgreSQL.",
                "Write SECOND(t) for the whole seconds, or MOD(EXTRACT(EPOCH FROM t), 60) for them with their fraction.");
    }

    /** From 0 to the end is the whole text in both. */
    private static boolean startsBeforeTheText(List<SqlNode> operands) {
        return operands.get(1) instanceof SqlNumericLiteral start
                && start.bigDecimalValue() != null
                && start.bigDecimalValue().signum() < (operands.size() > 2 ? 1 : 0);
    }

    /** Java's {@code YYYY} goes with a week's number, and {@code DD} with no month. */
    private static boolean isPostgresPattern(SqlNode operand) {
        if (!(operand instanceof SqlCharStringLiteral literal)) {
            return false;
        }
        String pattern = literal.getValueAs(String.class).replaceAll("'[^']*'", "");
        return (pattern.contains("YY") && !pattern.contains("w")) || (pattern.contains("DD") && pattern.contains("MM"));
    }

    private static void refuseIf(boolean condition, SqlNode place, String message, String hint) {
        if (condition) {
            throw of(place, message, hint);
        }
    }

    static RuntimeException of(SqlNode place, String message, String hint) {
        return placed(new WeirException(ErrorCode.NOT_SUPPORTED, message).withHint(hint), place);
    }

    /** The place is given as Calcite gives its own, since it may lie in the text of a view. */
    static RuntimeException placed(WeirException error, SqlNode node) {
        SqlParserPos place = node.getParserPosition();
        // The parser drops the place of an exception that is not wrapped.
        return new IllegalArgumentException(new CalciteContextException(
                error.getMessage(),
                error,
                place.getLineNum(),
                place.getColumnNum(),
                place.getEndLineNum(),
                place.getEndColumnNum()));
    }
}
