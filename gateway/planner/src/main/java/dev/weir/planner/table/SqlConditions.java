package dev.weir.planner.table;

import dev.weir.engine.postgres.SqlText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.expressions.CallExpression;
import org.apache.flink.table.expressions.FieldReferenceExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.functions.BuiltInFunctionDefinitions;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** Writes comparisons of columns and constants in PostgreSQL's SQL. */
final class SqlConditions {
    private static final Map<FunctionDefinition, String> BETWEEN = Map.of(
            BuiltInFunctionDefinitions.EQUALS, " = ",
            BuiltInFunctionDefinitions.NOT_EQUALS, " <> ",
            BuiltInFunctionDefinitions.LESS_THAN, " < ",
            BuiltInFunctionDefinitions.LESS_THAN_OR_EQUAL, " <= ",
            BuiltInFunctionDefinitions.GREATER_THAN, " > ",
            BuiltInFunctionDefinitions.GREATER_THAN_OR_EQUAL, " >= ",
            BuiltInFunctionDefinitions.LIKE, " LIKE ",
            BuiltInFunctionDefinitions.AND, " AND ",
            BuiltInFunctionDefinitions.OR, " OR ");
    private static final Map<FunctionDefinition, String> AFTER = Map.of(
            BuiltInFunctionDefinitions.IS_NULL, " IS NULL",
            BuiltInFunctionDefinitions.IS_NOT_NULL, " IS NOT NULL");

    private SqlConditions() {}

    /** Empty if any part has no such spelling. */
    static Optional<String> of(ResolvedExpression expression) {
        if (expression instanceof FieldReferenceExpression field) {
            return Optional.of(SqlText.identifier(field.getName()));
        }
        if (expression instanceof ValueLiteralExpression literal) {
            return constant(literal);
        }
        return expression instanceof CallExpression call ? call(call) : Optional.empty();
    }

    private static Optional<String> call(CallExpression call) {
        List<ResolvedExpression> children = call.getResolvedChildren();
        List<String> operands =
                children.stream().flatMap(child -> of(child).stream()).toList();
        String between = BETWEEN.get(call.getFunctionDefinition());
        String after = AFTER.get(call.getFunctionDefinition());
        if (operands.size() < children.size() || (between == null && after == null)) {
            return Optional.empty();
        }
        if (between == null) {
            return Optional.of("(" + operands.get(0) + after + ")");
        }
        boolean ofText = children.get(0).getOutputDataType().getLogicalType().is(LogicalTypeFamily.CHARACTER_STRING);
        if (ofText && operands.size() > 2) {
            return Optional.empty();
        }
        // Flink orders text by its bytes. Equality is the same in any collation, and can use an index as it is.
        String collation = ofText && between.matches(" [<>]=? ") ? " COLLATE \"C\"" : "";
        return Optional.of("(" + String.join(between, operands) + collation + ")");
    }

    private static Optional<String> constant(ValueLiteralExpression literal) {
        return switch (literal.getOutputDataType().getLogicalType().getTypeRoot()) {
            case CHAR, VARCHAR -> literal.getValueAs(String.class).map(SqlText::literal);
            case BOOLEAN -> literal.getValueAs(Boolean.class).map(String::valueOf);
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL ->
                literal.getValueAs(Number.class).map(number -> "(" + number + ")");
            case FLOAT -> literal.getValueAs(Number.class).map(number -> typed("real", number));
            case DOUBLE -> literal.getValueAs(Number.class).map(number -> typed("float8", number));
            case DATE -> literal.getValueAs(LocalDate.class).map(date -> typed("date", date));
            case TIME_WITHOUT_TIME_ZONE -> literal.getValueAs(LocalTime.class).map(time -> typed("time", time));
            case TIMESTAMP_WITHOUT_TIME_ZONE ->
                literal.getValueAs(LocalDateTime.class).map(time -> typed("timestamp", time));
            default -> Optional.empty();
        };
    }

    private static String typed(String type, Object value) {
        return SqlText.literal(value.toString()) + "::" + type;
    }
}
