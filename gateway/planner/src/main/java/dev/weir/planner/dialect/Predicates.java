package dev.weir.planner.dialect;

import dev.weir.planner.flink.PlannerFields;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlPostfixOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Rewrites, in place, the predicates that Calcite or Flink get wrong in terms of ones that they get right. */
final class Predicates {
    private Predicates() {}

    /** To be done after its operands are, since the result uses one of them more than once. */
    static void amend(SqlBasicCall call) {
        if ((call.getKind() == SqlKind.IN || call.getKind() == SqlKind.NOT_IN)
                && call.operand(1) instanceof SqlNodeList values
                && call.operand(0).getKind() != SqlKind.ROW
                && !hasQuery(call.operand(0))
                && !values.stream().allMatch(Predicates::isWord)) {
            spellOut(call, values);
        } else if (call.getOperator() instanceof SqlPostfixOperator
                && call.getOperator().getName().matches("IS (NOT )?JSON.*")
                && !hasQuery(call.operand(0))) {
            keepUnknown(call);
        }
    }

    /** Calcite casts each value to the type of the left side, so that 7 would be in {@code (7.4)} (CALCITE-6435). */
    private static void spellOut(SqlBasicCall call, SqlNodeList values) {
        SqlParserPos place = call.getParserPosition();
        SqlNode any = anyOf(call.operand(0), values.getList(), place);
        if (call.getKind() == SqlKind.NOT_IN) {
            become(call, SqlStdOperatorTable.NOT, List.of(any));
        } else {
            become(call, ((SqlCall) any).getOperator(), ((SqlCall) any).getOperandList());
        }
    }

    /** A balanced tree, since a list may be thousands long. */
    private static SqlNode anyOf(SqlNode left, List<SqlNode> values, SqlParserPos place) {
        int half = values.size() / 2;
        return half == 0
                ? SqlStdOperatorTable.EQUALS.createCall(place, left, values.get(0))
                : SqlStdOperatorTable.OR.createCall(
                        place,
                        anyOf(left, values.subList(0, half), place),
                        anyOf(left, values.subList(half, values.size()), place));
    }

    /** Whether NULL is JSON is unknown, but Flink says that it is not (FLINK-39943). */
    private static void keepUnknown(SqlBasicCall call) {
        SqlParserPos place = call.getParserPosition();
        SqlNode text = call.operand(0);
        boolean negated = call.getOperator().getName().contains("NOT");
        SqlOperator unknownOnNull = negated ? SqlStdOperatorTable.GREATER_THAN_OR_EQUAL : SqlStdOperatorTable.LESS_THAN;
        become(
                call,
                negated ? SqlStdOperatorTable.AND : SqlStdOperatorTable.OR,
                List.of(
                        call.getOperator().createCall(place, text),
                        unknownOnNull.createCall(place, text, SqlLiteral.createCharString("", place))));
    }

    private static void become(SqlBasicCall call, SqlOperator operator, List<SqlNode> operands) {
        call.setOperator(operator);
        PlannerFields.OPERAND_LIST.set(call, List.copyOf(operands));
    }

    /** Text that can be no number or time, and so is right as it is. */
    private static boolean isWord(SqlNode value) {
        return value instanceof SqlCharStringLiteral text
                && !text.getValueAs(String.class).matches("(?s)[\\s+.-]*\\d.*");
    }

    private static boolean hasQuery(SqlNode node) {
        List<SqlNode> parts = node instanceof SqlCall call
                ? call.getOperandList()
                : node instanceof SqlNodeList list ? list.getList() : List.of();
        return node.isA(SqlKind.QUERY) || parts.stream().anyMatch(part -> part != null && hasQuery(part));
    }
}
