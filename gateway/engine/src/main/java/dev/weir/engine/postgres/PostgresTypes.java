package dev.weir.engine.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** The PostgreSQL type that holds each Flink type without loss. */
public final class PostgresTypes {
    public static final String TEXT = "text";
    public static final String JSONB = "jsonb";

    /** What stands for a {@code numeric} with no size: 20 digits before the point and 18 after it. */
    public static final DecimalType UNSIZED_NUMBER = new DecimalType(DecimalType.MAX_PRECISION, 18);

    private static final int MAX_TIMESTAMP_PRECISION = 6;

    private PostgresTypes() {}

    public static String nameOf(LogicalType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> "boolean";
            case TINYINT, SMALLINT -> "smallint";
            case INTEGER -> "integer";
            case BIGINT -> "bigint";
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            case DECIMAL ->
                "numeric(" + ((DecimalType) type).getPrecision() + "," + ((DecimalType) type).getScale() + ")";
            // Flink does not enforce declared lengths, and PostgreSQL's char(n) would ignore trailing spaces.
            case CHAR, VARCHAR, NULL -> TEXT;
            case BINARY, VARBINARY -> "bytea";
            case DATE -> "date";
            case TIME_WITHOUT_TIME_ZONE -> "time without time zone";
            case TIMESTAMP_WITHOUT_TIME_ZONE -> timestamp(type, "without");
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp(type, "with");
            case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> "interval";
            case ARRAY -> arrayOf(nameOf(((ArrayType) type).getElementType()));
            case MAP, MULTISET, ROW, STRUCTURED_TYPE, VARIANT -> JSONB;
            default ->
                throw new WeirException(
                                ErrorCode.NOT_SUPPORTED, "PostgreSQL has no type for " + type.asSummaryString() + ".")
                        .withHint("Cast the value to another type.");
        };
    }

    /**
     * The type of a stored stream's column. PostgreSQL would round a time to the declared digits, perhaps into the next
     * window, so it keeps them all and the reader cuts them off. A number of no size is likewise kept as it came.
     */
    public static String inStream(LogicalType type) {
        return nameOf(type).replaceFirst("^timestamp\\(\\d\\)", "timestamp").replace(nameOf(UNSIZED_NUMBER), "numeric");
    }

    /** PostgreSQL's timestamps stop at microseconds, so finer ones are kept as text that sorts and casts. */
    private static String timestamp(LogicalType type, String zone) {
        int precision = LogicalTypeChecks.getPrecision(type);
        return precision > MAX_TIMESTAMP_PRECISION ? TEXT : "timestamp(" + precision + ") " + zone + " time zone";
    }

    /** PostgreSQL's arrays of arrays must be rectangular, and Flink's need not be. */
    private static String arrayOf(String element) {
        return element.equals(JSONB) || element.endsWith("[]") ? JSONB : element + "[]";
    }
}
