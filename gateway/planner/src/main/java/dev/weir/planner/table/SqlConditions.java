package dev.weir.planner.table;

import dev.weir.engine.pgtype.PgType;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.postgres.SqlText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.expressions.CallExpression;
import org.apache.flink.table.expressions.FieldReferenceExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.functions.BuiltInFunctionDefinitions;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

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

    /** An instant is left to Flink, since the other server may hold it as a wall clock, where an hour can repeat. */
    private static Optional<String> constant(ValueLiteralExpression literal) {
        LogicalType type = literal.getOutputDataType().getLogicalType();
        if (!type.isAnyOf(LogicalTypeFamily.NUMERIC, LogicalTypeFamily.CHARACTER_STRING, LogicalTypeFamily.DATETIME)
                        && !type.is(LogicalTypeRoot.BOOLEAN)
                || type.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)) {
            return Optional.empty();
        }
        PgType postgres = PgTypes.holding(type.getTypeRoot());
        return literal.getValueAs(type.getDefaultConversion())
                .map(DataStructureConverters.getConverter(DataTypes.of(type))::toInternal)
                .map(value -> SqlText.literal(postgres.printer(type).apply(value)) + "::" + postgres.sqlName());
    }
}
