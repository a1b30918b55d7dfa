package dev.weir.planner.dialect;

import dev.weir.engine.pgtype.PgTypes;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.calcite.FlinkTypeSystem;
import org.apache.flink.table.types.logical.DecimalType;
import org.jspecify.annotations.Nullable;

/** Flink's rules for the types of expressions, but for three that lose digits. */
final class Types extends FlinkTypeFactory {
    /** What Flink's times of day hold, whatever their type says. */
    private static final int TIME_PLACES = 3;

    Types(ClassLoader classes) {
        super(classes, keepingPlaces());
    }

    /** A plain TIME would be a TIME(0), and Calcite would round constants to match. */
    @Override
    public RelDataType createSqlType(SqlTypeName name) {
        return name == SqlTypeName.TIME ? createSqlType(name, TIME_PLACES) : super.createSqlType(name);
    }

    @Override
    public RelDataType createSqlType(SqlTypeName name, int precision) {
        return super.createSqlType(name, name == SqlTypeName.TIME ? TIME_PLACES : precision);
    }

    /** Calcite's FLOAT is as wide as its DOUBLE, so it takes whichever comes first. Flink's is not. */
    @Override
    public @Nullable RelDataType leastRestrictive(List<RelDataType> types) {
        RelDataType common = super.leastRestrictive(types);
        return common != null
                        && common.getSqlTypeName() == SqlTypeName.FLOAT
                        && types.stream().anyMatch(type -> type.getSqlTypeName() == SqlTypeName.DOUBLE)
                ? createTypeWithNullability(createSqlType(SqlTypeName.DOUBLE), common.isNullable())
                : common;
    }

    /** Flink's type system can't be extended, so this stands in front of it. */
    private static RelDataTypeSystem keepingPlaces() {
        return (RelDataTypeSystem) Proxy.newProxyInstance(
                Types.class.getClassLoader(), new Class<?>[] {RelDataTypeSystem.class}, (proxy, method, arguments) -> {
                    Object result;
                    try {
                        result = method.invoke(FlinkTypeSystem.INSTANCE, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                    return result instanceof RelDataType type
                                    && method.getName().matches("deriveDecimal(Plus|Multiply|Divide)Type")
                            ? withPlaces(type, method.getName().contains("Multiply"), arguments)
                            : result;
                });
    }

    /**
     * A decimal that might need more than 38 digits is given as few as 6 places by Flink, and is silently rounded. It
     * keeps its operands' places instead, up to those of a NUMERIC, and fails if it then has no room.
     */
    private static RelDataType withPlaces(RelDataType stock, boolean product, Object[] arguments) {
        int left = ((RelDataType) arguments[1]).getScale();
        int right = ((RelDataType) arguments[2]).getScale();
        int places = Math.min(PgTypes.UNSIZED_NUMBER.getScale(), product ? left + right : Math.max(left, right));
        return stock.getPrecision() == DecimalType.MAX_PRECISION && stock.getScale() < places
                ? ((RelDataTypeFactory) arguments[0])
                        .createSqlType(SqlTypeName.DECIMAL, DecimalType.MAX_PRECISION, places)
                : stock;
    }
}
