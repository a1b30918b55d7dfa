package dev.weir.server.endpoint.rest;

import dev.weir.engine.format.value.BadValue;
import dev.weir.engine.pgtype.PgType;
import dev.weir.engine.pgtype.PgTypes;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** One column of a PostgreSQL result. Its Flink type is settled by its values: text, unless one holds them all exactly. */
final class SpooledColumn {
    private final String name;
    private final PgType declared;
    private final int precision;
    private final Function<String, Object> trial;
    private int scale;
    private int wholeDigits = 1;
    private boolean fits = true;

    SpooledColumn(ResultSetMetaData result, int column) throws SQLException {
        name = result.getColumnLabel(column);
        precision = result.getPrecision(column);
        scale = result.getScale(column);
        String postgresType = switch (result.getColumnTypeName(column)) {
            case "smallserial" -> "int2";
            case "serial" -> "int4";
            case "bigserial" -> "int8";
            // It is printed with a currency sign.
            case "money" -> "text";
            default -> result.getColumnTypeName(column);
        };
        declared = PgTypes.reading(postgresType).orElse(PgTypes.TEXT);
        trial = parserOf(declared.columnType(-1));
    }

    static Function<String, Object> parserOf(LogicalType type) {
        return PgTypes.of(type).parser(type);
    }

    String name() {
        return name;
    }

    void observe(@Nullable String text) {
        if (text != null && declared == PgTypes.NUMERIC) {
            fits &= Character.isDigit(text.charAt(text.length() - 1));
            int point = text.indexOf('.');
            wholeDigits = Math.max(wholeDigits, point < 0 ? text.length() : point);
            scale = Math.max(scale, point < 0 ? 0 : text.length() - point - 1);
        } else if (text != null && fits) {
            try {
                var unused = trial.apply(text);
            } catch (BadValue unfit) {
                fits = false;
            }
        }
    }

    DataType type() {
        if (declared == PgTypes.NUMERIC) {
            int digits = Math.max(precision, wholeDigits + scale);
            return fits && digits <= DecimalType.MAX_PRECISION ? DataTypes.DECIMAL(digits, scale) : DataTypes.STRING();
        }
        return fits ? DataTypes.of(declared.columnType(scale)) : DataTypes.STRING();
    }
}
