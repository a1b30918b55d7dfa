package dev.weir.planner.dialect;

import dev.weir.engine.error.WeirException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/** The constant expressions of a statement. One that fails would fail on every row, so it fails the statement. */
final class WrittenConstants {
    private static final Set<SqlKind> FALLIBLE = EnumSet.of(
            SqlKind.PLUS,
            SqlKind.MINUS,
            SqlKind.TIMES,
            SqlKind.DIVIDE,
            SqlKind.MOD,
            SqlKind.MINUS_PREFIX,
            SqlKind.CAST);

    private record Constant(RexNode value, SqlNode written) {}

    private final Folding folding;
    private final List<Constant> found = new ArrayList<>();

    WrittenConstants(Folding folding) {
        this.folding = folding;
    }

    /** To be taken before a call's operands are converted. */
    int mark() {
        return found.size();
    }

    void note(int mark, RexNode value, SqlNode written) {
        List<Constant> inner = found.subList(mark, found.size());
        if (isConstant(value)) {
            inner.clear();
            addIfFallible(value, written);
        } else if (mayNotReach(value)) {
            inner.clear();
        } else if (value instanceof RexCall call) {
            // Conversion itself may have made some.
            call.getOperands().stream()
                    .filter(operand -> operand instanceof RexCall && isConstant(operand))
                    .filter(operand -> inner.stream().noneMatch(known -> known.value.equals(operand)))
                    .toList()
                    .forEach(operand -> addIfFallible(operand, written));
        }
    }

    private void addIfFallible(RexNode value, SqlNode written) {
        if (isFallible(value)) {
            found.add(new Constant(value, written));
        }
    }

    /** Whether a constant condition may keep some operand from ever being worked out, as a parameter often does. */
    private static boolean mayNotReach(RexNode value) {
        if (!(value instanceof RexCall call)) {
            return false;
        }
        List<RexNode> operands = call.getOperands();
        boolean branches =
                call.isA(SqlKind.CASE) || call.getOperator().getName().equals("IF");
        for (int i = 0; i < operands.size() - 1; i += branches ? 2 : 1) {
            if ((branches || call.isA(SqlKind.AND) || call.isA(SqlKind.OR)) && isConstant(operands.get(i))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isConstant(RexNode value) {
        return value instanceof RexLiteral
                || (value instanceof RexCall call
                        && call.getClass() == RexCall.class
                        && call.getOperator().isDeterministic()
                        && !call.getOperator().isDynamicFunction()
                        && !call.getOperator().isAggregator()
                        && (Meanings.isBuiltIn(call) || OwnCalls.isOwn(call.getOperator()))
                        && !call.getOperands().isEmpty()
                        && call.getOperands().stream().allMatch(WrittenConstants::isConstant));
    }

    private static boolean isFallible(RexNode value) {
        return value instanceof RexCall call
                && (call.isA(FALLIBLE)
                        || OwnCalls.isOwn(call.getOperator())
                        || call.getOperator().getName().equals("ABS")
                        || call.getOperands().stream().anyMatch(WrittenConstants::isFallible));
    }

    /** Works them out together, and apart only to find one that fails. */
    void check() {
        List<Constant> constants = List.copyOf(found);
        found.clear();
        check(constants);
    }

    private void check(List<Constant> constants) {
        Optional<WeirException> failure = constants.isEmpty()
                ? Optional.empty()
                : folding.failureOf(constants.stream().map(Constant::value).toList());
        if (failure.isEmpty()) {
            return;
        }
        if (constants.size() == 1) {
            throw Refusals.placed(failure.get(), constants.get(0).written());
        }
        check(constants.subList(0, constants.size() / 2));
        check(constants.subList(constants.size() / 2, constants.size()));
    }
}
