package dev.weir.planner.statement;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.TimestampString;
import org.apache.flink.table.planner.operations.SqlNodeConvertContext;

/** Evaluates the constant arguments of a {@code CALL}. */
final class CallArguments {
    private CallArguments() {}

    static List<String> evaluate(List<SqlNode> arguments, SqlNodeConvertContext context) {
        RelDataType noColumns =
                context.getSqlValidator().getTypeFactory().builder().build();
        return arguments.stream()
                .map(argument -> textOf(
                        context.reduceRexNodes(List.of(context.toRexNode(argument, noColumns, null)))
                                .get(0),
                        argument))
                .toList();
    }

    private static String textOf(RexNode value, SqlNode written) {
        if (value instanceof RexLiteral literal && !literal.isNull()) {
            SqlTypeName type = literal.getType().getSqlTypeName();
            if (SqlTypeName.CHAR_TYPES.contains(type)) {
                return String.valueOf(literal.getValueAs(String.class));
            } else if (type == SqlTypeName.TIMESTAMP) {
                return String.valueOf(literal.getValueAs(TimestampString.class));
            } else if (type == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE) {
                return literal.getValueAs(TimestampString.class) + "+00:00";
            } else if (type == SqlTypeName.DATE) {
                return literal + " 00:00:00";
            }
        }
        throw new WeirException(ErrorCode.TYPE_MISMATCH, "This argument must be a constant string or time.")
                .at(
                        written.getParserPosition().getLineNum(),
                        written.getParserPosition().getColumnNum());
    }
}
