package dev.weir.server.endpoint.rest;

import dev.weir.server.catalog.ColumnTypes;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.util.Set;
import java.util.TimeZone;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;
import org.postgresql.jdbc.TimestampUtils;
import org.postgresql.util.PGbytea;

/** One column of a PostgreSQL result. Its Flink type is settled by its values: text, unless one holds them all exactly. */
final class SpooledColumn {
    private static final Set<String> TIMES = Set.of("date", "timestamp", "timestamptz");

    private final String name;
    private final String postgresType;
    private final int precision;
    private final TimestampUtils times = new TimestampUtils(true, () -> TimeZone.getTimeZone("UTC"));
    private int scale;
    private int wholeDigits = 1;
    private boolean fits = true;

    SpooledColumn(ResultSetMetaData result, int column) throws SQLException {
        name = result.getColumnLabel(column);
        postgresType = switch (result.getColumnTypeName(column)) {
            case "smallserial" -> "int2";
            case "serial" -> "int4";
            case "bigserial" -> "int8";
            default -> result.getColumnTypeName(column);
        };
        precision = result.getPrecision(column);
        scale = result.getScale(column);
    }

    String name() {
        return name;
    }

    void observe(@Nullable String text) {
        if (text == null) {
            return;
        }
        if (postgresType.equals("numeric")) {
            fits &= Character.isDigit(text.charAt(text.length() - 1));
            int point = text.indexOf('.');
            wholeDigits = Math.max(wholeDigits, point < 0 ? text.length() : point);
            scale = Math.max(scale, point < 0 ? 0 : text.length() - point - 1);

        } else if (TIMES.contains(postgresType)) {
            fits &= text.length() > 4 && text.charAt(4) == '-' && !text.endsWith("BC");
        } else if (postgresType.equals("time")) {
            fits &= text.length() <= "00:00:00.000".length() && !text.startsWith("24");
        }
    }

    DataType type() {
        if (postgresType.equals("numeric")) {
            int digits = Math.max(precision, wholeDigits + scale);
            return fits && digits <= DecimalType.MAX_PRECISION ? DataTypes.DECIMAL(digits, scale) : DataTypes.STRING();
        }
        // The text of money has a currency sign.
        return fits && !postgresType.equals("money") ? ColumnTypes.of(postgresType, scale) : DataTypes.STRING();
    }

    Object valueOf(String text, LogicalType type) throws SQLException {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> text.equals("t");
            case SMALLINT -> Short.parseShort(text);
            case INTEGER -> Integer.parseInt(text);
            case BIGINT -> Long.parseLong(text);
            case FLOAT -> Float.parseFloat(text);
            case DOUBLE -> Double.parseDouble(text);
            case DECIMAL ->
                DecimalData.fromBigDecimal(
                        new BigDecimal(text), ((DecimalType) type).getPrecision(), ((DecimalType) type).getScale());
            case VARBINARY -> PGbytea.toBytes(text.getBytes(StandardCharsets.US_ASCII));
            case DATE -> (int) LocalDate.parse(text).toEpochDay();
            case TIME_WITHOUT_TIME_ZONE -> times.toLocalTime(text).get(ChronoField.MILLI_OF_DAY);
            case TIMESTAMP_WITHOUT_TIME_ZONE -> TimestampData.fromLocalDateTime(times.toLocalDateTime(text));
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                TimestampData.fromInstant(times.toOffsetDateTime(text).toInstant());
            default -> StringData.fromString(text);
        };
    }
}
