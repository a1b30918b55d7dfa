package dev.weir.planner.dialect;

import dev.weir.planner.flink.PlannerFields;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.avatica.util.TimeUnitRange;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalLiteral.IntervalValue;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.jspecify.annotations.Nullable;

/** Writes weeks as days and quarters as months. Calcite takes them for hours and months (CALCITE-6581). */
final class Intervals {
    private record Multiple(int count, TimeUnit unit) {}

    /** Which argument of a window function spaces its starts, by place and by name, and where its offset goes. */
    private record Grid(int place, String name, int offsetPlace) {}

    private static final Map<String, Multiple> UNITS =
            Map.of("WEEK", new Multiple(7, TimeUnit.DAY), "QUARTER", new Multiple(3, TimeUnit.MONTH));

    private static final Map<String, Grid> WINDOWS = Map.of(
            "TUMBLE", new Grid(2, "SIZE", 3), "HOP", new Grid(2, "SLIDE", 4), "CUMULATE", new Grid(3, "SIZE", 4));

    /** From the first day of 1970, where Flink's windows are counted from. */
    private static final Duration TO_MONDAY = Duration.ofDays(4);

    /** Flink's expressions take no interval whose first field has more digits, so a longer one is written in days. */
    private static final int MAX_DIGITS = 3;

    private static final Set<TimeUnitRange> SHORT_UNITS =
            Set.of(TimeUnitRange.HOUR, TimeUnitRange.MINUTE, TimeUnitRange.SECOND);

    private Intervals() {}

    static void amend(SqlIntervalLiteral literal) {
        IntervalValue value = literal.getValueAs(IntervalValue.class);
        String text = value.getIntervalLiteral().strip();
        if (text.matches(".*\\.\\d{3}\\d*[1-9]\\d*")) {
            throw Refusals.of(
                    literal, "An interval can't be finer than a millisecond.", "Give it at most three places.");
        }
        SqlIntervalQualifier written = value.getIntervalQualifier();
        if (SHORT_UNITS.contains(written.timeUnitRange)
                && written.getStartPrecisionPreservingDefault() > MAX_DIGITS
                && text.matches("\\d{1,9}")) {
            setLength(
                    literal,
                    Duration.ofMillis(SqlParserUtil.intervalToMillis(value)).multipliedBy(value.getSign()));
            return;
        }
        if (written.getStartUnit() == TimeUnit.DAY
                && written.getStartPrecisionPreservingDefault() > MAX_DIGITS
                && text.matches("[-+]?\\d{1,3}( .*)?")) {
            PlannerFields.START_PRECISION.set(written, MAX_DIGITS);
        }
        Multiple multiple = UNITS.get(SyntaxAmendments.unitOf(written));
        if (multiple != null && text.matches("[-+]?\\d+")) {
            BigInteger count = new BigInteger(text).multiply(BigInteger.valueOf(multiple.count));
            SqlParserPos place = literal.getParserPosition();
            int digits = Math.max(2, count.abs().toString().length());
            var unit = new SqlIntervalQualifier(multiple.unit, digits, null, -1, place);
            PlannerFields.VALUE.set(
                    literal,
                    SqlLiteral.createInterval(value.getSign(), count.toString(), unit, place)
                            .getValue());
        }
    }

    /** To be done before its operands are. */
    static void amend(SqlBasicCall call) {
        String name = call.getOperator().getName().toUpperCase(Locale.ROOT);
        Grid grid = WINDOWS.get(name.replace("$", ""));
        if (call.getKind() == SqlKind.INTERVAL) {
            amendCount(call);
        } else if (call.getKind() == SqlKind.CAST && UNITS.containsKey(SyntaxAmendments.unitOf(call.operand(1)))) {
            throw Refusals.of(
                    call, "A value can't be cast to weeks or quarters.", "Multiply, as in n * INTERVAL '1' WEEK.");
        } else if (grid != null && call.operandCount() > 1 && isWeeks(call.operand(1))) {
            throw Refusals.of(
                    call,
                    "A window in GROUP BY can't start its weeks on Monday.",
                    "Write the window in FROM, as in TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' WEEK).");
        } else if (grid != null && isWeeks(argument(call, grid.place, grid.name))) {
            startOnMonday(call, grid);
        }
    }

    /** As in {@code INTERVAL n WEEK}. */
    private static void amendCount(SqlBasicCall call) {
        Multiple multiple = UNITS.get(SyntaxAmendments.unitOf(call.operand(1)));
        if (multiple != null) {
            SqlParserPos place = call.getParserPosition();
            SqlNode factor = SqlLiteral.createExactNumeric(Integer.toString(multiple.count), place);
            call.setOperand(0, SqlStdOperatorTable.MULTIPLY.createCall(place, call.operand(0), factor));
            call.setOperand(1, new SqlIntervalQualifier(multiple.unit, null, place));
        }
    }

    private static void startOnMonday(SqlBasicCall call, Grid grid) {
        SqlParserPos place = call.getParserPosition();
        SqlNode given = argument(call, grid.offsetPlace, "OFFSET");
        if (given == null) {
            SqlNode offset = literalOf(TO_MONDAY, place);
            List<SqlNode> operands = new ArrayList<>(call.getOperandList());
            operands.add(
                    operands.get(operands.size() - 1).getKind() == SqlKind.ARGUMENT_ASSIGNMENT
                            ? SqlStdOperatorTable.ARGUMENT_ASSIGNMENT.createCall(
                                    place, offset, new SqlIdentifier("OFFSET", place))
                            : offset);
            PlannerFields.OPERAND_LIST.set(call, List.copyOf(operands));
        } else if (given instanceof SqlIntervalLiteral offset
                && !offset.getTypeName().isYearMonth()) {
            amend(offset);
            IntervalValue value = offset.getValueAs(IntervalValue.class);
            setLength(offset, TO_MONDAY.plusMillis(value.getSign() * SqlParserUtil.intervalToMillis(value)));
        }
    }

    private static void setLength(SqlIntervalLiteral literal, Duration length) {
        SqlIntervalLiteral other = literalOf(length, literal.getParserPosition());
        PlannerFields.VALUE.set(literal, other.getValue());
        PlannerFields.TYPE_NAME.set(literal, other.getTypeName());
    }

    private static SqlIntervalLiteral literalOf(Duration length, SqlParserPos place) {
        Duration size = length.abs();
        String text = String.format(
                Locale.ROOT,
                "%d %d:%d:%d.%03d",
                size.toDays(),
                size.toHoursPart(),
                size.toMinutesPart(),
                size.toSecondsPart(),
                size.toMillisPart());
        var unit = new SqlIntervalQualifier(
                TimeUnit.DAY, Math.max(MAX_DIGITS, Long.toString(size.toDays()).length()), TimeUnit.SECOND, 3, place);
        return SqlLiteral.createInterval(length.isNegative() ? -1 : 1, text, unit, place);
    }

    private static @Nullable SqlNode argument(SqlCall call, int place, String name) {
        for (SqlNode operand : call.getOperandList()) {
            if (operand instanceof SqlCall named
                    && named.getKind() == SqlKind.ARGUMENT_ASSIGNMENT
                    && named.operand(1).toString().equalsIgnoreCase(name)) {
                return named.operand(0);
            }
        }
        return place < call.operandCount() && call.operand(place).getKind() != SqlKind.ARGUMENT_ASSIGNMENT
                ? call.operand(place)
                : null;
    }

    private static boolean isWeeks(@Nullable SqlNode node) {
        return node instanceof SqlIntervalLiteral literal
                && SyntaxAmendments.unitOf(
                                literal.getValueAs(IntervalValue.class).getIntervalQualifier())
                        .equals("WEEK");
    }
}
