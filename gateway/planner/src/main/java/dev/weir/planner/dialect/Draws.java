package dev.weir.planner.dialect;

import dev.weir.engine.scalar.Scalar;
import dev.weir.engine.scalar.ScalarDefinition;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;

/** Calls such as {@code RAND()}, which give a new value each time. Each one that is written is to be one value. */
final class Draws {
    /** Those that read a clock are left out, since they are meant to agree. */
    private static final Set<String> BUILT_IN = Set.of("RAND", "RAND_INTEGER", "UUID");

    private Draws() {}

    /** The optimizer takes calls that look alike for one value, so a draw is marked with its place. */
    static RexNode marked(OwnCalls own, RexNode value, SqlCall written) {
        SqlParserPos place = written.getParserPosition();
        return value instanceof RexCall call && isDraw(call)
                ? own.call(Scalar.DRAW, place.getLineNum() + ":" + place.getColumnNum(), call.getType(), List.of(call))
                : value;
    }

    private static boolean isDraw(RexCall call) {
        if (call.getOperator().isDeterministic()) {
            return false;
        }
        return call.getOperator() instanceof BridgingSqlFunction bridge
                ? bridge.getDefinition() instanceof ScalarFunction
                : BUILT_IN.contains(call.getOperator().getName());
    }

    /** {@code IN}, {@code NULLIF} and {@code CASE x WHEN} are spelled out with a copy of their value in each branch. */
    static void refuseCopies(RexNode value, SqlCall written) {
        if (!(value instanceof RexCall call) || !(written.getKind() == SqlKind.OR || call.isA(SqlKind.CASE))) {
            return;
        }
        Set<String> earlier = new HashSet<>();
        for (RexNode branch : call.getOperands()) {
            Set<String> places = new HashSet<>();
            addPlaces(branch, places);
            if (!places.stream().allMatch(earlier::add)) {
                throw Refusals.of(
                        written,
                        "A function such as RAND() would give a new value for each comparison here.",
                        "Give its value a name in a subquery, and compare that column.");
            }
        }
    }

    private static void addPlaces(RexNode value, Set<String> places) {
        if (value instanceof RexCall call) {
            if (call.getOperator() instanceof BridgingSqlFunction bridge
                    && bridge.getDefinition() instanceof ScalarDefinition own
                    && own.scalar() == Scalar.DRAW) {
                places.add(own.variant());
            }
            call.getOperands().forEach(operand -> addPlaces(operand, places));
        }
    }
}
