package dev.weir.server.catalog;

import dev.weir.engine.postgres.PostgresTypes;
import dev.weir.engine.postgres.TypedColumn;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;

/** The Flink type of a PostgreSQL column. A type that Flink lacks is read as PostgreSQL's text for it. */
public final class ColumnTypes {

    private static final int MICROSECONDS = 6;
    private static final int MILLISECONDS = 3;
    private static final int SCALE_BITS = 11;

    private ColumnTypes() {}

    /** @param numericsAsText for a job of 0.1.0, whose state holds domains and numbers of no fixed size as text */
    static DataType of(TypedColumn column, boolean numericsAsText) {
        DataType element =
                numericsAsText && wasText(column) ? DataTypes.STRING() : of(column.builtInName(), column.modifier());
        return column.array() ? DataTypes.ARRAY(element) : element;
    }

    /** @param modifier {@code atttypmod}: -1 where the declaration gave no size */
    public static DataType of(String type, int modifier) {
        int digits = modifier < 0 ? MICROSECONDS : modifier;
        return switch (type) {
            case "bool" -> DataTypes.BOOLEAN();
            case "int2" -> DataTypes.SMALLINT();
            case "int4" -> DataTypes.INT();
            case "int8", "oid" -> DataTypes.BIGINT();
            case "float4" -> DataTypes.FLOAT();
            case "float8" -> DataTypes.DOUBLE();
            case "numeric", "money" -> numeric(modifier);
            case "bytea" -> DataTypes.BYTES();
            case "date" -> DataTypes.DATE();
            case "time" -> DataTypes.TIME(Math.min(digits, MILLISECONDS));
            case "timestamp" -> DataTypes.TIMESTAMP(digits);
            case "timestamptz" -> DataTypes.TIMESTAMP_LTZ(digits);
            default -> DataTypes.STRING();
        };
    }

    private static DataType numeric(int modifier) {
        if (modifier < 0) {
            return DataTypes.of(PostgresTypes.UNSIZED_NUMBER);
        }
        int whole = Math.max(0, precisionOf(modifier) - scaleOf(modifier));
        int scale = Math.max(0, scaleOf(modifier));
        if (whole + scale <= DecimalType.MAX_PRECISION) {
            return DataTypes.DECIMAL(whole + scale, scale);
        }
        int room = Math.max(DecimalType.MAX_PRECISION - whole, PostgresTypes.UNSIZED_NUMBER.getScale());
        return DataTypes.DECIMAL(DecimalType.MAX_PRECISION, Math.min(scale, room));
    }

    private static boolean wasText(TypedColumn column) {
        int precision = precisionOf(column.modifier());
        int scale = scaleOf(column.modifier());
        boolean fixedSize =
                column.modifier() >= 0 && precision <= DecimalType.MAX_PRECISION && scale >= 0 && scale <= precision;
        return column.domain() || column.is("money") || column.is("oid") || (column.is("numeric") && !fixedSize);
    }

    /** A numeric's modifier is 4 more than the precision in its high half and a signed scale in its lowest bits. */
    private static int precisionOf(int modifier) {
        return (modifier - 4) >> Short.SIZE;
    }

    private static int scaleOf(int modifier) {
        return (modifier - 4) << (Integer.SIZE - SCALE_BITS) >> (Integer.SIZE - SCALE_BITS);
    }
}
