package dev.weir.planner.dialect;

import dev.weir.engine.pgtype.PgTypes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlInternalOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.flink.table.types.logical.TimestampType;
import org.jspecify.annotations.Nullable;

/** Brings the sides of a comparison to one type as PostgreSQL would: text is read as what it is compared with. */
final class Comparisons {
    private static final SqlOperator COERCION = new SqlInternalOperator("$COERCION", SqlKind.OTHER);

    private static final Set<SqlKind> KINDS = EnumSet.of(
            SqlKind.EQUALS,
            SqlKind.NOT_EQUALS,
            SqlKind.LESS_THAN,
            SqlKind.LESS_THAN_OR_EQUAL,
            SqlKind.GREATER_THAN,
            SqlKind.GREATER_THAN_OR_EQUAL,
            SqlKind.IS_DISTINCT_FROM,
            SqlKind.IS_NOT_DISTINCT_FROM,
            SqlKind.BETWEEN);

    private Comparisons() {}

    /** Whether it stands for a cast of its operand to its validated type. */
    static boolean isCoercion(SqlCall call) {
        return call.getOperator() == COERCION;
    }

    /** A copy if anything changes, since the call may yet be matched with one in {@code GROUP BY}. */
    static SqlCall coerced(SqlValidator validator, SqlCall call) {
        if (!KINDS.contains(call.getKind())) {
            return call;
        }
        List<SqlNode> operands = alike(validator, call.getOperandList());
        if (operands.equals(call.getOperandList())) {
            return call;
        }
        SqlCall copy = call.getOperator().createCall(call.getParserPosition(), operands);
        RelDataType type = validator.getValidatedNodeTypeIfKnown(call);
        if (type != null) {
            validator.setValidatedNodeType(copy, type);
        }
        return copy;
    }

    static List<SqlNode> alike(SqlValidator validator, List<SqlNode> operands) {
        List<RelDataType> types = new ArrayList<>();
        RelDataType lead = null;
        for (SqlNode operand : operands) {
            RelDataType type = validator.getValidatedNodeTypeIfKnown(operand);
            if (type == null) {
                return operands;
            }
            types.add(type);
            if (lead == null || SqlTypeUtil.isCharacter(lead) || isInstant(type)) {
                lead = type;
            }
        }
        List<SqlNode> alike = new ArrayList<>(operands);
        RelDataTypeFactory factory = validator.getTypeFactory();
        for (int i = 0; lead != null && i < operands.size(); i++) {
            SqlNode operand = operands.get(i);
            RelDataType target = target(factory, operand, types.get(i), lead);
            if (target != null) {
                alike.set(i, COERCION.createCall(operand.getParserPosition(), operand));
                validator.setValidatedNodeType(
                        alike.get(i),
                        factory.createTypeWithNullability(target, types.get(i).isNullable()));
            }
        }
        return alike;
    }

    private static @Nullable RelDataType target(
            RelDataTypeFactory factory, SqlNode operand, RelDataType type, RelDataType lead) {
        SqlTypeName name = lead.getSqlTypeName();
        if (!SqlTypeUtil.isCharacter(type)) {
            boolean zoneless = type.getSqlTypeName() == SqlTypeName.TIMESTAMP || SqlTypeUtil.isDate(type);
            return zoneless && isInstant(lead) ? factory.createSqlType(name, type.getPrecision()) : null;
        }
        String text = operand instanceof SqlCharStringLiteral literal ? literal.getValueAs(String.class) : null;
        if (name == SqlTypeName.TIMESTAMP || isInstant(lead)) {
            int places = text == null ? TimestampType.MAX_PRECISION : placesOf(text);
            return factory.createSqlType(name, Math.max(lead.getPrecision(), places));
        }
        if (SqlTypeUtil.isDatetime(lead) || SqlTypeUtil.isBoolean(lead)) {
            return factory.createSqlType(name);
        }
        if (text == null || !SqlTypeUtil.isNumeric(lead)) {
            return null;
        }
        return SqlTypeUtil.isDecimal(lead)
                ? factory.createSqlType(name, PgTypes.UNSIZED_NUMBER.getPrecision(), PgTypes.UNSIZED_NUMBER.getScale())
                : factory.createSqlType(name);
    }

    /** The digits that a written time has after its seconds. */
    private static int placesOf(String time) {
        String fraction = time.replaceFirst("(?s)^[^.]*\\.?(\\d*).*", "$1").replaceFirst("0+$", "");
        return Math.min(fraction.length(), TimestampType.MAX_PRECISION);
    }

    private static boolean isInstant(RelDataType type) {
        return type.getSqlTypeName() == SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
    }
}
