package dev.weir.planner.dialect;

import dev.weir.planner.flink.PlannerFields;
import java.util.Locale;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlInternalOperator;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.fun.SqlExtractFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;
import org.jspecify.annotations.Nullable;

/** Amends a parsed tree in place, where the meaning of a spelling decides its type or is lost by validation. */
final class SyntaxAmendments {
    private static final SqlOperator EPOCH = new Epoch();

    private static final SqlOperator DISTINCT_VALUE = new DistinctValue();

    private final boolean written;

    /**
     * @param written whether this is a user's own text. A computed column is stored as Flink prints it after
     *     validation, where {@code DAYOFWEEK} has become {@code EXTRACT(DOW …)}, and {@code REAL} is {@code FLOAT}.
     */
    SyntaxAmendments(boolean written) {
        this.written = written;
    }

    void amend(@Nullable SqlNode node) {
        if (node instanceof SqlNodeList list) {
            list.forEach(this::amend);
        } else if (node instanceof SqlIntervalLiteral interval) {
            Intervals.amend(interval);
        } else if (node instanceof SqlCall call) {
            if (call instanceof SqlBasicCall basic) {
                amendCall(basic);
            }
            call.getOperandList().forEach(this::amend);
            if (call instanceof SqlBasicCall basic) {
                Predicates.amend(basic);
            }
            NullableResults.amend(call);
        }
    }

    private void amendCall(SqlBasicCall call) {
        if (written) {
            Refusals.check(call);
        }
        Intervals.amend(call);
        if (written && takesNullFromFirstArgument(call)) {
            SqlParserPos place = call.getParserPosition();
            var text =
                    new SqlDataTypeSpec(new SqlBasicTypeNameSpec(SqlTypeName.VARCHAR, Integer.MAX_VALUE, place), place);
            call.setOperand(0, FlinkSqlOperatorTable.TRY_CAST.createCall(place, call.operand(0), text));
        }
        if (call.getKind() == SqlKind.OVER
                && call.operand(0) instanceof SqlCall nulls
                && nulls.getKind() == SqlKind.IGNORE_NULLS
                && Refusals.skipsNulls(nulls.operand(0))) {
            call.setOperand(0, nulls.operand(0));
        }
        if (call.getFunctionQuantifier() != null
                && call.getFunctionQuantifier().getValue() == SqlSelectKeyword.DISTINCT
                && call.operandCount() == 1) {
            call.setOperand(
                    0, DISTINCT_VALUE.createCall(call.operand(0).getParserPosition(), call.<SqlNode>operand(0)));
        }
        if (call.getKind() == SqlKind.EXTRACT && unitOf(call.operand(0)).equals("EPOCH")) {
            call.setOperator(EPOCH);
        }
        if (written && call.operandCount() == 2 && call.operand(1) instanceof SqlDataTypeSpec target) {
            UnsizedNumbers.widen(target);
            String name = target.getTypeName().toString();
            if (name.equals("FLOAT") || name.equals("REAL")) {
                SqlTypeName meant = name.equals("REAL") ? SqlTypeName.FLOAT : SqlTypeName.DOUBLE;
                PlannerFields.TYPE_NAME_SPEC.set(target, new SqlBasicTypeNameSpec(meant, target.getParserPosition()));
            }
        }
    }

    /** Whether Flink wrongly lets the result be NULL only if the first argument may be. */
    private static boolean takesNullFromFirstArgument(SqlCall call) {
        String name = call.getOperator().getName();
        return (call.operandCount() == 3 && name.matches("(?i)TRANSLATE3?"))
                || (call.operandCount() > 0 && name.equalsIgnoreCase("LISTAGG"));
    }

    static boolean isDistinctValue(SqlCall call) {
        return call.getOperator() == DISTINCT_VALUE;
    }

    static boolean isEpoch(SqlCall call) {
        return call.getOperator() == EPOCH;
    }

    /** Empty if the node names none. */
    static String unitOf(SqlNode node) {
        if (!(node instanceof SqlIntervalQualifier unit)) {
            return "";
        }
        return unit.timeFrameName == null ? unit.getStartUnit().name() : unit.timeFrameName.toUpperCase(Locale.ROOT);
    }

    /** Negative if none is written. */
    static int precisionOf(SqlDataTypeSpec type) {
        return type.getTypeNameSpec() instanceof SqlBasicTypeNameSpec basic ? basic.getPrecision() : -1;
    }

    /** Marks the argument of a DISTINCT aggregate, where Flink would tell 0 from -0. */
    private static final class DistinctValue extends SqlInternalOperator {
        DistinctValue() {
            super("$DISTINCT", SqlKind.OTHER);
        }

        @Override
        public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
            return validator.deriveType(scope, call.operand(0));
        }

        @Override
        public void unparse(SqlWriter writer, SqlCall call, int left, int right) {
            call.operand(0).unparse(writer, left, right);
        }
    }

    /** {@code EXTRACT(EPOCH …)}, which keeps the fraction of a second. */
    private static final class Epoch extends SqlExtractFunction {
        private static final int WHOLE_DIGITS = 13;

        Epoch() {
            super("EXTRACT");
        }

        /** The usual way would look the function up again by its name, and find Flink's. */
        @Override
        public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
            call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
            return validateOperands(validator, scope, call);
        }

        @Override
        public RelDataType inferReturnType(SqlOperatorBinding call) {
            RelDataType time = call.getOperandType(1);
            int places = SqlTypeUtil.isInterval(time) ? 3 : Math.max(0, time.getPrecision());
            return call.getTypeFactory()
                    .createTypeWithNullability(
                            call.getTypeFactory().createSqlType(SqlTypeName.DECIMAL, WHOLE_DIGITS + places, places),
                            time.isNullable());
        }
    }
}
