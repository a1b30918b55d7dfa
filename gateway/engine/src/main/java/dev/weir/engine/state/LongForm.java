package dev.weir.engine.state;

import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/**
 * A column's values as longs that compare as the values do. As in PostgreSQL, 0.0 equals -0.0, and NaN equals itself
 * and is above every number. A decimal is its unscaled value.
 */
public final class LongForm {
    private enum Storage {
        BOOLEAN,
        BYTE,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        DECIMAL,
        TIMESTAMP
    }

    private final Storage storage;
    private final int precision;
    private final int scale;

    private LongForm(Storage storage, int precision, int scale) {
        this.storage = storage;
        this.precision = precision;
        this.scale = scale;
    }

    private LongForm(Storage storage) {
        this(storage, 0, 0);
    }

    /** Null for a type whose values don't fit. */
    public static @Nullable LongForm of(LogicalType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> new LongForm(Storage.BOOLEAN);
            case TINYINT -> new LongForm(Storage.BYTE);
            case SMALLINT -> new LongForm(Storage.SHORT);
            case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE, INTERVAL_YEAR_MONTH -> new LongForm(Storage.INT);
            case BIGINT, INTERVAL_DAY_TIME -> new LongForm(Storage.LONG);
            case FLOAT -> new LongForm(Storage.FLOAT);
            case DOUBLE -> new LongForm(Storage.DOUBLE);
            case DECIMAL -> {
                int digits = LogicalTypeChecks.getPrecision(type);
                yield DecimalData.isCompact(digits)
                        ? new LongForm(Storage.DECIMAL, digits, LogicalTypeChecks.getScale(type))
                        : null;
            }
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> {
                int digits = LogicalTypeChecks.getPrecision(type);
                yield TimestampData.isCompact(digits) ? new LongForm(Storage.TIMESTAMP, digits, 0) : null;
            }
            default -> null;
        };
    }

    public long read(RowData row, int column) {
        return switch (storage) {
            case BOOLEAN -> row.getBoolean(column) ? 1 : 0;
            case BYTE -> row.getByte(column);
            case SHORT -> row.getShort(column);
            case INT -> row.getInt(column);
            case LONG -> row.getLong(column);
            case FLOAT -> ordered(row.getFloat(column));
            case DOUBLE -> ordered(row.getDouble(column));
            case DECIMAL -> row.getDecimal(column, precision, scale).toUnscaledLong();
            case TIMESTAMP -> row.getTimestamp(column, precision).getMillisecond();
        };
    }

    public Object toValue(long form) {
        return switch (storage) {
            case BOOLEAN -> Boolean.valueOf(form != 0);
            case BYTE -> Byte.valueOf((byte) form);
            case SHORT -> Short.valueOf((short) form);
            case INT -> Integer.valueOf((int) form);
            case LONG -> Long.valueOf(form);
            case FLOAT -> Float.valueOf((float) Double.longBitsToDouble(flipNegative(form)));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(flipNegative(form)));
            case DECIMAL -> DecimalData.fromUnscaledLong(form, precision, scale);
            case TIMESTAMP -> TimestampData.fromEpochMillis(form);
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
