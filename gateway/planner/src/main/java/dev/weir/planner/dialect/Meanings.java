package dev.weir.planner.dialect;

import dev.weir.engine.scalar.NumberFunctions;
import dev.weir.engine.scalar.Scalar;
import dev.weir.engine.scalar.TimeFunctions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.flink.table.functions.BuiltInFunctionDefinition;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Gives a call of a built-in function PostgreSQL's meaning, in the same type. Flink's own is kept, for its speed,
 * where constant arguments show that the two agree.
 */
final class Meanings {
    private final OwnCalls own;
    private final RexBuilder rex;

    Meanings(OwnCalls own) {
        this.own = own;
        rex = own.rex();
    }

    static boolean isBuiltIn(RexCall call) {
        return !(call.getOperator() instanceof BridgingSqlFunction bridge)
                || bridge.getDefinition() instanceof BuiltInFunctionDefinition;
    }

    RexNode of(RexCall call) {
        if (!isBuiltIn(call) || call.getOperands().isEmpty()) {
            return call;
        }
        if (OwnCalls.isOwnCast(call)) {
            return own.cast(call);
        }
        String name = call.getOperator().getName().toUpperCase(Locale.ROOT);
        RexNode meant = ofNumbers(name, call);
        meant = meant == null ? ofText(name, call) : meant;
        meant = meant == null ? ofTimes(name, call) : meant;
        return meant == null ? call : meant;
    }

    private @Nullable RexNode ofNumbers(String name, RexCall call) {
        List<RexNode> operands = call.getOperands();
        if (name.equals("GREATEST") || name.equals("LEAST")) {
            return extreme(Scalar.valueOf(name), call);
        }
        if (name.equals("COALESCE") || name.equals("IFNULL")) {
            return firstNotNull(call);
        }
        if (call.isA(SqlKind.EQUALS) || call.isA(SqlKind.NOT_EQUALS)) {
            return rowComparison(call);
        }
        if (!operands.stream().allMatch(operand -> SqlTypeUtil.isNumeric(operand.getType()))) {
            return null;
        }
        return switch (name) {
            case "SIGN", "ROUND", "TRUNCATE" -> same(Scalar.valueOf(name), "", call);
            // A computed column of 0.1.0 may have Flink's LOG of one number.
            case "LOG" -> same(Scalar.MATH, operands.size() == 1 ? "LN" : name, call);
            default -> NumberFunctions.isMath(name) ? same(Scalar.MATH, name, call) : null;
        };
    }

    private @Nullable RexNode extreme(Scalar scalar, RexCall call) {
        RelDataType type = call.getType();
        if (!SqlTypeUtil.isAtomic(type) || SqlTypeUtil.isBinary(type)) {
            return null;
        }
        List<RexNode> operands = call.getOperands().stream()
                .map(operand -> SqlTypeUtil.isCharacter(type) ? operand : rex.ensureType(type, operand, true))
                .map(operand -> operand instanceof RexCall cast && OwnCalls.isOwnCast(cast) ? own.cast(cast) : operand)
                .toList();
        return own.call(scalar, "", type, operands);
    }

    /** Flink works out every operand, so one that is never needed could fail the row. */
    private @Nullable RexNode firstNotNull(RexCall call) {
        List<RexNode> operands = call.getOperands();
        if (!SqlTypeUtil.isAtomic(call.getType())
                || !RexUtil.isDeterministic(call)
                || operands.stream()
                        .skip(1)
                        .noneMatch(operand -> operand instanceof RexCall
                                && (!RexUtil.isConstant(operand) || RexUtil.isConstant(call)))) {
            return null;
        }
        List<RexNode> branches = new ArrayList<>();
        for (RexNode operand : operands) {
            branches.add(rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, operand));
            branches.add(rex.ensureType(call.getType(), operand, true));
        }
        branches.remove(branches.size() - 2);
        return rex.makeCall(call.getType(), SqlStdOperatorTable.CASE, branches);
    }

    /** Field by field, so that a NULL among them leaves the answer unknown. */
    private @Nullable RexNode rowComparison(RexCall call) {
        if (!(RexUtil.removeCast(call.getOperands().get(0)) instanceof RexCall left && left.isA(SqlKind.ROW))
                || !(RexUtil.removeCast(call.getOperands().get(1)) instanceof RexCall right
                        && right.isA(SqlKind.ROW))) {
            return null;
        }
        List<RexNode> fields = IntStream.range(0, left.getOperands().size())
                .mapToObj(i -> rex.makeCall(
                        call.getOperator(),
                        left.getOperands().get(i),
                        right.getOperands().get(i)))
                .toList();
        RexNode all = call.isA(SqlKind.EQUALS)
                ? RexUtil.composeConjunction(rex, fields)
                : RexUtil.composeDisjunction(rex, fields);
        return rex.ensureType(call.getType(), all, false);
    }

    private @Nullable RexNode ofText(String name, RexCall call) {
        List<RexNode> operands = call.getOperands();
        if (name.equals("TRIM")) {
            String side = switch (symbol(operands.get(0))) {
                case "LEADING" -> "LTRIM";
                case "TRAILING" -> "RTRIM";
                default -> "BTRIM";
            };
            return isText(operands.get(1), characters -> !characters.isEmpty())
                    ? null
                    : own.call(Scalar.TEXT, side, call.getType(), List.of(operands.get(2), operands.get(1)));
        }
        if (!name.equals("CHR") && !SqlTypeUtil.isCharacter(operands.get(0).getType())) {
            return null;
        }
        return switch (name) {
            case "ASCII", "CHR", "UPPER", "LOWER", "INITCAP", "LPAD", "RPAD", "OVERLAY" ->
                same(Scalar.TEXT, name, call);
            case "TRANSLATE3" -> same(Scalar.TEXT, "TRANSLATE", call);
            case "LTRIM", "RTRIM", "BTRIM", "REPLACE" ->
                operands.size() == 1 || isText(operands.get(1), text -> !text.isEmpty())
                        ? null
                        : same(Scalar.TEXT, name, call);
            case "SUBSTRING", "SUBSTR" -> hasPositiveCounts(call) ? null : same(Scalar.TEXT, "SUBSTRING", call);
            case "LEFT", "RIGHT" -> hasPositiveCounts(call) ? null : same(Scalar.TEXT, name, call);
            case "JSON_VALUE" -> jsonValue(call);
            case "CONCAT" -> concatenation(call);
            case "LIKE" ->
                operands.size() == 2 && isText(operands.get(1), pattern -> pattern.matches("%?[^%_\\\\]+%?"))
                        ? null
                        : same(Scalar.MATCHES, "LIKE", call);
            case "SIMILAR TO" -> same(Scalar.MATCHES, "SIMILAR", call);
            case "REGEXP_REPLACE" ->
                operands.size() == 4
                        ? same(Scalar.REGEXP_REPLACE, "", call)
                        : rex.makeCall(call.getType(), FlinkSqlOperatorTable.REGEXP_REPLACE, operands);
            case "REGEXP_INSTR" -> same(Scalar.REGEXP_INSTR, "", call);
            case "REGEXP", "REGEXP_EXTRACT", "REGEXP_EXTRACT_ALL", "REGEXP_COUNT", "REGEXP_SUBSTR" ->
                withCheckedPattern(call);
            default -> null;
        };
    }

    /** Flink assumes that the value has the type after {@code RETURNING}. One that has not is for {@code ON ERROR}. */
    private @Nullable RexNode jsonValue(RexCall call) {
        List<RexNode> operands = call.getOperands();
        RelDataType type = call.getType();
        RexNode text = call.clone(own.type(SqlTypeName.VARCHAR, call), operands);
        if (!OwnCalls.isOwnCast(text.getType(), type)) {
            return null;
        }
        // The clause comes last, as NULL, ERROR or DEFAULT and a value, and then the word ERROR.
        int last = operands.size() - 1;
        RexNode onError = symbol(operands.get(last)).equals("ERROR") ? operands.get(last - 1) : null;
        RexNode value = own.cast(onError == null || !symbol(onError).equals("ERROR"), text, type);
        if (onError == null || !symbol(onError).isEmpty()) {
            return value;
        }
        RexNode unfit = rex.makeCall(
                SqlStdOperatorTable.AND,
                rex.makeCall(SqlStdOperatorTable.IS_NOT_NULL, text),
                rex.makeCall(SqlStdOperatorTable.IS_NULL, value));
        return rex.makeCall(
                type, SqlStdOperatorTable.CASE, List.of(unfit, rex.makeAbstractCast(type, onError, false), value));
    }

    /** {@code CONCAT_WS} skips NULLs in Flink too. */
    private RexNode concatenation(RexCall call) {
        if (!call.getType().isNullable()) {
            return call;
        }
        List<RexNode> operands = new ArrayList<>(call.getOperands());
        operands.add(0, rex.makeLiteral(""));
        return rex.makeCall(call.getType(), FlinkSqlOperatorTable.CONCAT_WS, operands);
    }

    private RexNode withCheckedPattern(RexCall call) {
        List<RexNode> operands = new ArrayList<>(call.getOperands());
        RexNode pattern = operands.get(1);
        operands.set(1, own.call(Scalar.REGEX, "", own.type(SqlTypeName.VARCHAR, pattern), List.of(pattern)));
        return call.clone(call.getType(), operands);
    }

    private @Nullable RexNode ofTimes(String name, RexCall call) {
        List<RexNode> operands = call.getOperands();
        RexNode first = operands.get(0);
        RexNode last = operands.get(operands.size() - 1);

        return switch (name) {
            case "EXTRACT" ->
                SqlTypeUtil.isDatetime(last.getType()) && TimeFunctions.extracts(symbol(first))
                        ? own.call(Scalar.EXTRACT, symbol(first), call.getType(), List.of(last))
                        : null;
            case "FLOOR", "CEIL" ->
                SqlTypeUtil.isDatetime(first.getType()) && TimeFunctions.roundsTo(symbol(last))
                        ? own.call(Scalar.valueOf(name), symbol(last), call.getType(), List.of(first))
                        : null;
            case "+", "-" ->
                first.getType().getSqlTypeName() == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE
                                && last.getType().getFamily() == SqlTypeFamily.INTERVAL_YEAR_MONTH
                        ? same(Scalar.ADD_MONTHS, name, call)
                        : withAllPlaces(call);
            case "CONVERT_TZ" ->
                operands.size() == 3
                        ? call.clone(call.getType(), List.of(first, knownZone(operands.get(1)), knownZone(last)))
                        : null;
            case "TO_DATE", "TO_TIMESTAMP" -> readTime(true, operands, call.getType());
            case "UNIX_TIMESTAMP" ->
                own.call(
                        Scalar.EXTRACT,
                        "EPOCH",
                        call.getType(),
                        List.of(readTime(false, operands, own.type(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, call))));
            case "TO_TIMESTAMP_LTZ" ->
                SqlTypeUtil.isNumeric(first.getType())
                                && !SqlTypeUtil.isIntType(first.getType())
                                && operands.size() == 2
                                && isNumber(last, places -> places.signum() == 0)
                        ? own.call(Scalar.FROM_SECONDS, "", call.getType(), List.of(first))
                        : null;
            default -> null;
        };
    }

    /** Flink computes a shifted timestamp in its operand's precision, whatever the plan says that it has. */
    private @Nullable RexNode withAllPlaces(RexCall call) {
        RelDataType type = call.getType();
        List<RexNode> operands = call.getOperands().stream()
                .map(operand -> SqlTypeUtil.isDatetime(operand.getType())
                                && operand.getType().getSqlTypeName() == type.getSqlTypeName()
                                && operand.getType().getPrecision() < type.getPrecision()
                        ? rex.ensureType(type, operand, true)
                        : operand)
                .toList();
        return operands.equals(call.getOperands()) ? null : call.clone(type, operands);
    }

    private RexNode knownZone(RexNode name) {
        return own.call(Scalar.KNOWN_ZONE, "", own.type(SqlTypeName.VARCHAR, name), List.of(name));
    }

    private RexNode readTime(boolean orNull, List<RexNode> operands, RelDataType type) {
        return operands.size() == 1
                ? own.cast(orNull, operands.get(0), type)
                : own.call(Scalar.READ_TIME, "", type, operands);
    }

    private RexNode same(Scalar scalar, String variant, RexCall call) {
        return own.call(scalar, variant, call.getType(), call.getOperands());
    }

    private static String symbol(RexNode node) {
        return node instanceof RexLiteral literal && literal.getValue() instanceof Enum<?> symbol ? symbol.name() : "";
    }

    private static boolean hasPositiveCounts(RexCall call) {
        return call.getOperands().stream()
                .skip(1)
                .allMatch(count -> isNumber(count, number -> number.signum() > 0 && number.precision() < 9));
    }

    private static boolean isNumber(RexNode node, Predicate<BigDecimal> test) {
        return node instanceof RexLiteral literal
                && literal.getValue() instanceof BigDecimal number
                && test.test(number);
    }

    private static boolean isText(RexNode node, Predicate<String> test) {
        return node instanceof RexLiteral literal
                && SqlTypeUtil.isCharacter(literal.getType())
                && !literal.isNull()
                && test.test(RexLiteral.stringValue(literal));
    }
}
