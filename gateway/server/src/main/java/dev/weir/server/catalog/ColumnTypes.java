package dev.weir.server.catalog;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;

/** The Flink type of a PostgreSQL column. What no Flink type holds exactly is read as PostgreSQL's text for it. */
public final class ColumnTypes {
    private static final int MICROSECONDS = 6;
    private static final int MILLISECONDS = 3;

    private ColumnTypes() {}

    /** @param modifier {@code atttypmod}: -1 where the declaration gave no size */
    public static DataType of(String type, int modifier, boolean array) {
        int digits = modifier < 0 ? MICROSECONDS : modifier;
        DataType element = switch (type) {
            case "bool" -> DataTypes.BOOLEAN();
            case "int2" -> DataTypes.SMALLINT();
            case "int4" -> DataTypes.INT();
            case "int8" -> DataTypes.BIGINT();
            case "float4" -> DataTypes.FLOAT();
            case "float8" -> DataTypes.DOUBLE();
            case "numeric" -> numeric(modifier);
            case "bytea" -> DataTypes.BYTES();
            case "date" -> DataTypes.DATE();
            case "time" -> DataTypes.TIME(Math.min(digits, MILLISECONDS));
            case "timestamp" -> DataTypes.TIMESTAMP(digits);
            case "timestamptz" -> DataTypes.TIMESTAMP_LTZ(digits);
            default -> DataTypes.STRING();
        };
        return array ? DataTypes.ARRAY(element) : element;
    }

    /** The modifier is 4 more than the precision in its high half and the scale in its low. */
    private static DataType numeric(int modifier) {
        int precision = (modifier - 4) >> 16;
        int scale = (modifier - 4) & 0xffff;
        return modifier < 0 || precision > DecimalType.MAX_PRECISION || scale > precision
                ? DataTypes.STRING()
                : DataTypes.DECIMAL(precision, scale);
    }
}
