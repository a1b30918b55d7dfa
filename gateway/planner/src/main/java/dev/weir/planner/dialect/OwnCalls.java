package dev.weir.planner.dialect;

import dev.weir.engine.scalar.Casts;
import dev.weir.engine.scalar.Scalar;
import dev.weir.engine.scalar.ScalarDefinition;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.commons.lang3.EnumUtils;
import org.apache.flink.table.catalog.ContextResolvedFunction;
import org.apache.flink.table.functions.FunctionIdentifier;
import org.apache.flink.table.planner.calcite.FlinkContext;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;
import org.apache.flink.table.types.logical.LogicalType;

/** Makes calls of Weir's own functions. Plans show and store one as {@code $FUNCTION variant}. */
record OwnCalls(FlinkContext context, RexBuilder rex) {
    private static final String PREFIX = "$";

    RexNode call(Scalar scalar, String variant, RelDataType type, List<RexNode> operands) {
        var definition = new ScalarDefinition(scalar, variant, FlinkTypeFactory.toLogicalType(type));
        return rex.makeCall(type, operator(definition), operands);
    }

    /** The function that a stored plan names. */
    Optional<SqlOperator> named(String name) {
        if (!name.startsWith(PREFIX)) {
            return Optional.empty();
        }
        String[] words = name.substring(PREFIX.length()).split(" ", 2);
        return Optional.ofNullable(EnumUtils.getEnum(Scalar.class, words[0]))
                .map(scalar -> operator(new ScalarDefinition(scalar, words.length > 1 ? words[1] : "", null)));
    }

    private SqlOperator operator(ScalarDefinition definition) {
        var name = FunctionIdentifier.of((PREFIX + definition.scalar() + " " + definition.variant()).strip());
        return BridgingSqlFunction.of(
                context, (FlinkTypeFactory) rex.getTypeFactory(), ContextResolvedFunction.permanent(name, definition));
    }

    static boolean isOwn(SqlOperator operator) {
        return operator instanceof BridgingSqlFunction bridge && bridge.getDefinition() instanceof ScalarDefinition;
    }

    /** Whether it is a cast of Flink's that Weir must make instead. */
    static boolean isOwnCast(RexCall call) {
        return (call.getOperator() == FlinkSqlOperatorTable.CAST
                        || call.getOperator() == FlinkSqlOperatorTable.TRY_CAST)
                && isOwnCast(call.getOperands().get(0).getType(), call.getType());
    }

    static boolean isOwnCast(RelDataType from, RelDataType to) {
        return ((isPlain(from) && isPlain(to)) || (hasFields(from) && hasFields(to)))
                && Casts.handles(FlinkTypeFactory.toLogicalType(from), FlinkTypeFactory.toLogicalType(to));
    }

    /** Whether it is a row or a map, or an array of them. */
    private static boolean hasFields(RelDataType type) {
        return SqlTypeUtil.isArray(type)
                ? hasFields(Objects.requireNonNull(type.getComponentType()))
                : type.isStruct() || SqlTypeUtil.isMap(type);
    }

    private static boolean isPlain(RelDataType type) {
        if (SqlTypeUtil.isArray(type)) {
            return isPlain(Objects.requireNonNull(type.getComponentType()));
        }
        return SqlTypeUtil.isNumeric(type)
                || SqlTypeUtil.isCharacter(type)
                || SqlTypeUtil.isDatetime(type)
                || SqlTypeUtil.isBoolean(type);
    }

    RexNode cast(RexCall stock) {
        return cast(
                stock.getOperator() == FlinkSqlOperatorTable.TRY_CAST,
                stock.getOperands().get(0),
                stock.getType());
    }

    RexNode cast(boolean orNull, RexNode value, RelDataType type) {
        if (SqlTypeUtil.isCharacter(type) && type.getPrecision() != Integer.MAX_VALUE) {
            // Flink cuts and pads the text.
            return rex.makeAbstractCast(type, cast(orNull, value, type(SqlTypeName.VARCHAR, value)), false);
        }
        if (hasFields(type)) {
            LogicalType halfway = Casts.halfway(
                    FlinkTypeFactory.toLogicalType(value.getType()), FlinkTypeFactory.toLogicalType(type));
            RelDataType checked = ((FlinkTypeFactory) rex.getTypeFactory())
                    .createFieldTypeFromLogicalType(halfway.copy(type.isNullable()));
            return rex.makeAbstractCast(type, castCall(orNull, value, checked), false);
        }
        return castCall(orNull, value, type);
    }

    private RexNode castCall(boolean orNull, RexNode value, RelDataType type) {
        // Plans are compared by their text, which would otherwise not show the type.
        LogicalType named = FlinkTypeFactory.toLogicalType(type).copy(true);
        return call(orNull ? Scalar.TRY_CAST : Scalar.CAST, named.asSummaryString(), type, List.of(value));
    }

    /** The type, nullable if the value is. */
    RelDataType type(SqlTypeName name, RexNode value) {
        RelDataType type = name == SqlTypeName.VARCHAR
                ? rex.getTypeFactory().createSqlType(name, Integer.MAX_VALUE)
                : rex.getTypeFactory().createSqlType(name);
        return rex.getTypeFactory()
                .createTypeWithNullability(type, value.getType().isNullable());
    }
}
