package dev.weir.engine.state;

import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getPrecision;
import static org.apache.flink.table.types.logical.utils.LogicalTypeChecks.getScale;

import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * A column's values as longs that compare as the values do. As in PostgreSQL, 0.0 equals -0.0, and NaN equals itself
 * and is above every number. A decimal is its unscaled value.
 */
public final class LongForm {
    private final LogicalTypeRoot root;
    private final int precision;
    private final int scale;

    private LongForm(LogicalTypeRoot root, int precision, int scale) {
        this.root = root;
        this.precision = precision;
        this.scale = scale;
    }

    /** Null for a type whose values don't fit. */
    public static @Nullable LongForm of(LogicalType type) {
        LogicalTypeRoot root = type.getTypeRoot();
        return switch (root) {
            case BOOLEAN, TINYINT, SMALLINT, FLOAT, DOUBLE -> new LongForm(root, 0, 0);
            case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE, INTERVAL_YEAR_MONTH ->
                new LongForm(LogicalTypeRoot.INTEGER, 0, 0);
            case BIGINT, INTERVAL_DAY_TIME -> new LongForm(LogicalTypeRoot.BIGINT, 0, 0);
            case DECIMAL ->
                DecimalData.isCompact(getPrecision(type))
                        ? new LongForm(root, getPrecision(type), getScale(type))
                        : null;
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                TimestampData.isCompact(getPrecision(type)) ? new LongForm(root, getPrecision(type), 0) : null;
            default -> null;
        };
    }

    public long read(RowData row, int column) {
        return switch (root) {
            case BOOLEAN -> row.getBoolean(column) ? 1 : 0;
            case TINYINT -> row.getByte(column);
            case SMALLINT -> row.getShort(column);
            case INTEGER -> row.getInt(column);
            case BIGINT -> row.getLong(column);
            case FLOAT -> ordered(row.getFloat(column));
            case DOUBLE -> ordered(row.getDouble(column));
            case DECIMAL -> row.getDecimal(column, precision, scale).toUnscaledLong();
            default -> row.getTimestamp(column, precision).getMillisecond();
        };
    }

    public Object toValue(long form) {
        return switch (root) {
            case BOOLEAN -> Boolean.valueOf(form != 0);
            case TINYINT -> Byte.valueOf((byte) form);
            case SMALLINT -> Short.valueOf((short) form);
            case INTEGER -> Integer.valueOf((int) form);
            case BIGINT -> Long.valueOf(form);
            case FLOAT -> Float.valueOf((float) Double.longBitsToDouble(flipNegative(form)));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(flipNegative(form)));
            case DECIMAL -> DecimalData.fromUnscaledLong(form, precision, scale);
            default -> TimestampData.fromEpochMillis(form);
        };
    }

    private static long ordered(double value) {
        // Adding zero turns -0.0 into 0.0, and doubleToLongBits gives all NaNs the same bits.
        return flipNegative(Double.doubleToLongBits(value + 0.0));
    }

    private static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }
}
