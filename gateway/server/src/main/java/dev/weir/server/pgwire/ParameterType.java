package dev.weir.server.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** How a PostgreSQL value becomes a Flink literal. Types that Flink lacks go as text. */
enum ParameterType {
    BOOLEAN(Oid.BOOL, "BOOLEAN"),
    SMALLINT(Oid.INT2, "SMALLINT"),
    INTEGER(Oid.INT4, "INT"),
    BIGINT(Oid.INT8, "BIGINT"),
    NUMERIC(Oid.NUMERIC, "DECIMAL(38, 18)"),
    REAL(Oid.FLOAT4, "FLOAT"),
    DOUBLE(Oid.FLOAT8, "DOUBLE"),
    BYTES(Oid.BYTEA, "BYTES"),
    DATE(Oid.DATE, "DATE"),
    TIME(Oid.TIME, "TIME(3)"),
    TIMESTAMP(Oid.TIMESTAMP, "TIMESTAMP(6)"),
    INSTANT(Oid.TIMESTAMPTZ, "TIMESTAMP_LTZ(6)"),
    TEXT(Oid.TEXT, "STRING");

    private final int id;
    private final String flinkType;

    ParameterType(int id, String flinkType) {
        this.id = id;
        this.flinkType = flinkType;
    }

    static ParameterType of(int id) {
        return Arrays.stream(values()).filter(type -> type.id == id).findFirst().orElse(TEXT);
    }

    static ParameterType of(LogicalTypeRoot type) {
        return switch (type) {
            case BOOLEAN -> BOOLEAN;
            case TINYINT, SMALLINT -> SMALLINT;
            case INTEGER -> INTEGER;
            case BIGINT -> BIGINT;
            case DECIMAL -> NUMERIC;
            case FLOAT -> REAL;
            case DOUBLE -> DOUBLE;
            case BINARY, VARBINARY -> BYTES;
            case DATE -> DATE;
            case TIME_WITHOUT_TIME_ZONE -> TIME;
            case TIMESTAMP_WITHOUT_TIME_ZONE -> TIMESTAMP;
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> INSTANT;
            default -> TEXT;
        };
    }

    int id() {
        return id;
    }

    /** A PostgreSQL expression for the value's text, which the session's display settings do not affect. */
    String toText(String parameter) {
        return switch (this) {
            case BYTES -> "pg_catalog.encode(" + parameter + ", 'hex')";
            case DATE, TIMESTAMP ->
                "pg_catalog.translate(pg_catalog.to_json(" + parameter + ")::pg_catalog.text, 'T\"', ' ')";
            case INSTANT -> "EXTRACT(epoch FROM " + parameter + ")";
            default -> parameter;
        };
    }

    /** {@code LIMIT} and the like take only a bare number. */
    String sample() {
        return literal(this == SMALLINT || this == INTEGER || this == BIGINT ? "1" : null);
    }

    String literal(@Nullable String text) {
        if (text == null) {
            return cast("NULL");
        }
        String quoted = "'" + text.replace("'", "''") + "'";
        return switch (this) {
            case BOOLEAN -> Boolean.toString(Boolean.parseBoolean(text));
            case SMALLINT, INTEGER, BIGINT -> text;
            case NUMERIC -> decimal(number(text));
            case BYTES -> "X" + quoted;
            case DATE, TIME, TIMESTAMP -> name() + " " + quoted;
            case INSTANT -> instant(number(text));
            case REAL, DOUBLE, TEXT -> cast(quoted);
        };
    }

    private String cast(String value) {
        return "CAST(" + value + " AS " + flinkType + ")";
    }

    /** Flink's bare decimals hold only 19 digits. */
    private static String decimal(BigDecimal value) {
        return "CAST('%s' AS DECIMAL(%d, %d))"
                .formatted(value.toPlainString(), Math.max(value.precision(), value.scale()), value.scale());
    }

    /** Flink makes instants to the millisecond only, so finer ones go by way of text. */
    private String instant(BigDecimal seconds) {
        if (seconds.stripTrailingZeros().scale() <= 3) {
            return "TO_TIMESTAMP_LTZ(" + seconds.movePointRight(3).toBigInteger() + ", 3)";
        }
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        return cast("DATE_FORMAT(TO_TIMESTAMP_LTZ(%s, 0), 'yyyy-MM-dd HH:mm:ss') || '%s'"
                .formatted(
                        whole.toPlainString(),
                        seconds.subtract(whole).toPlainString().substring(1)));
    }

    private BigDecimal number(String text) {
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException e) {
            throw new WeirException(
                    ErrorCode.INVALID_VALUE,
                    "A parameter is " + text + ", which Flink's " + flinkType + " cannot hold.",
                    e);
        }
    }
}
