package dev.weir.server.endpoint.pgwire;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/**
 * How a PostgreSQL value becomes a Flink constant. The constant's type never depends on the value, since a client
 * relies on the columns that it was told of. Types that Flink lacks go as text.
 */
enum ParameterType {
    BOOLEAN("BOOLEAN", Oid.BOOL, Oid.BOOL_ARRAY),
    /** Some drivers send every small number so, and their users expect no narrow arithmetic. */
    SMALLINT("INT", Oid.INT2, Oid.INT2_ARRAY),
    INTEGER("INT", Oid.INT4, Oid.INT4_ARRAY),
    BIGINT("BIGINT", Oid.INT8, Oid.INT8_ARRAY),
    OID("BIGINT", Oid.OID, Oid.OID_ARRAY),
    NUMERIC("DECIMAL(38, 18)", Oid.NUMERIC, Oid.NUMERIC_ARRAY),
    MONEY("DECIMAL(38, 18)", Oid.MONEY, Oid.MONEY_ARRAY),
    REAL("FLOAT", Oid.FLOAT4, Oid.FLOAT4_ARRAY),
    DOUBLE("DOUBLE", Oid.FLOAT8, Oid.FLOAT8_ARRAY),
    BYTES("BYTES", Oid.BYTEA, Oid.BYTEA_ARRAY),
    DATE("DATE", Oid.DATE, Oid.DATE_ARRAY),
    TIME("TIME(3)", Oid.TIME, Oid.TIME_ARRAY),
    TIMESTAMP("TIMESTAMP(6)", Oid.TIMESTAMP, Oid.TIMESTAMP_ARRAY),
    INSTANT("TIMESTAMP_LTZ(6)", Oid.TIMESTAMPTZ, Oid.TIMESTAMPTZ_ARRAY),
    INTERVAL("INTERVAL DAY TO SECOND(3)", Oid.INTERVAL, Oid.INTERVAL_ARRAY),
    TEXT("STRING", Oid.TEXT, Oid.TEXT_ARRAY, Oid.VARCHAR_ARRAY, Oid.BPCHAR_ARRAY, Oid.NAME_ARRAY, Oid.UUID_ARRAY);

    /** A date, perhaps with a time, in the years that Flink's literals reach. */
    private static final Pattern CALENDAR = Pattern.compile("\"(\\d{4}-\\d\\d-\\d\\d)(?:T([\\d:.]+))?\"");

    private static final int MOST_DAYS_IN_LITERAL = 999;

    private final String flinkType;
    private final int id;
    private final int[] arrayIds;

    ParameterType(String flinkType, int id, int... arrayIds) {
        this.flinkType = flinkType;
        this.id = id;
        this.arrayIds = arrayIds;
    }

    static ParameterType of(int id) {
        return Arrays.stream(values()).filter(type -> type.id == id).findFirst().orElse(TEXT);
    }

    /** Empty unless the id is an array's. */
    static Optional<ParameterType> ofElements(int id) {
        return Arrays.stream(values())
                .filter(type -> Arrays.stream(type.arrayIds).anyMatch(arrayId -> arrayId == id))
                .findFirst();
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
            case INTERVAL_DAY_TIME, INTERVAL_YEAR_MONTH -> INTERVAL;
            default -> TEXT;
        };
    }

    int id() {
        return id;
    }

    boolean isWhole() {
        return this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    /** A PostgreSQL expression for the value's text, which the session's display settings do not affect. */
    String toText(String value) {
        return switch (this) {
            case MONEY -> value + "::pg_catalog.numeric";
            case REAL -> BYTES.toText("pg_catalog.float4send(" + value + ")");
            case DOUBLE -> BYTES.toText("pg_catalog.float8send(" + value + ")");
            case INTERVAL -> BYTES.toText("pg_catalog.interval_send(" + value + ")");
            case BYTES -> "pg_catalog.encode(" + value + ", 'hex')";
            case DATE, TIMESTAMP -> "pg_catalog.to_json(" + value + ")";
            case INSTANT -> TIMESTAMP.toText("pg_catalog.timezone('UTC', " + value + ")");
            default -> value;
        };
    }

    /** Some value of the type. It is not NULL where a statement may need a number or a window's length. */
    String sample() {
        return this == INTERVAL ? "INTERVAL '1' SECOND" : literal(isWhole() ? "1" : null);
    }

    /** @param text what {@link #toText} gives */
    String literal(@Nullable String text) {
        if (text == null) {
            return cast("NULL");
        }
        return switch (this) {
            case BOOLEAN -> Boolean.toString(Boolean.parseBoolean(text));
            case SMALLINT, INTEGER -> text;
            case BIGINT, OID -> cast(text);
            case NUMERIC, MONEY -> decimal(text);
            case REAL -> real(Float.intBitsToFloat(HexFormat.fromHexDigits(text)));
            case DOUBLE -> cast(quoted(Double.toString(Double.longBitsToDouble(HexFormat.fromHexDigitsToLong(text)))));
            case BYTES -> "X" + quoted(text);
            case DATE, TIMESTAMP -> name() + " " + calendar(text);
            // Flink reads this literal in UTC, so an hour that the session's zone repeats stays what it was.
            case INSTANT -> "TIMESTAMP WITH LOCAL TIME ZONE " + calendar(text);
            case TIME -> time(text);
            case INTERVAL -> interval(ByteBuffer.wrap(HexFormat.of().parseHex(text)));
            case TEXT -> cast(quoted(text));
        };
    }

    /** @param elements null for a NULL array */
    String arrayLiteral(@Nullable List<@Nullable String> elements) {
        if (elements == null) {
            return "CAST(NULL AS ARRAY<" + flinkType + ">)";
        }
        // Flink has no literal for an empty array.
        return elements.isEmpty()
                ? "ARRAY_REMOVE(ARRAY[%1$s], %1$s)".formatted(literal(null))
                : elements.stream().map(this::literal).collect(Collectors.joining(", ", "ARRAY[", "]"));
    }

    private String cast(String value) {
        // In a cast, FLOAT is as wide as PostgreSQL's.
        return "CAST(" + value + " AS " + (this == REAL ? "REAL" : flinkType) + ")";
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** Flink would round a float that it read from text to seven digits. */
    private String real(float value) {
        return cast(Float.isFinite(value) ? String.format(Locale.ROOT, "%.8E", value) : quoted(Float.toString(value)));
    }

    /** Flink's bare decimals hold only 19 digits, and it reads zero only into a type with a whole digit. */
    private String decimal(String text) {
        if (!Character.isDigit(text.charAt(text.length() - 1))) {
            throw misfit(text);
        }
        BigDecimal value = new BigDecimal(text);
        if (digitsOf(value) > DecimalType.MAX_PRECISION) {
            value = new BigDecimal(value.stripTrailingZeros().toPlainString());
        }
        if (digitsOf(value) > DecimalType.MAX_PRECISION) {
            throw misfit("a number of " + digitsOf(value) + " digits");
        }
        return "CAST('%s' AS DECIMAL(%d, %d))".formatted(value.toPlainString(), digitsOf(value), value.scale());
    }

    private static int digitsOf(BigDecimal value) {
        return Math.max(value.precision(), value.scale() + (value.signum() == 0 ? 1 : 0));
    }

    private String calendar(String json) {
        Matcher parts = CALENDAR.matcher(json);
        if (!parts.matches()) {
            throw misfit(json);
        }
        return quoted(parts.group(1) + (parts.group(2) == null ? "" : " " + parts.group(2)));
    }

    /** Flink's times end at milliseconds, and the rest is cut off, as from a column. */
    private String time(String text) {
        if (text.startsWith("24")) {
            throw misfit(text);
        }
        return "TIME " + quoted(text.substring(0, Math.min(text.length(), "00:00:00.000".length())));
    }

    private String interval(ByteBuffer value) {
        long micros = value.getLong();
        int days = value.getInt();
        int months = value.getInt();
        if (micros % 1000 != 0 || (months != 0 && (micros != 0 || days != 0))) {
            throw misfit("an interval with microseconds, or with both months and a shorter unit");
        }
        if (months != 0) {
            return "(INTERVAL '1' MONTH * " + months + ")";
        }
        Duration length = Duration.ofDays(days).plusMillis(micros / 1000);
        Duration size = length.abs();
        boolean oneLiteral = size.toDays() <= MOST_DAYS_IN_LITERAL;
        String literal = String.format(
                Locale.ROOT,
                "INTERVAL '%s%d %02d:%02d:%02d.%03d' DAY(3) TO SECOND(3)",
                length.isNegative() ? "-" : "",
                oneLiteral ? size.toDays() : 0,
                size.toHoursPart(),
                size.toMinutesPart(),
                size.toSecondsPart(),
                size.toMillisPart());
        return oneLiteral ? literal : "(INTERVAL '1' DAY * " + length.toDays() + " + " + literal + ")";
    }

    private WeirException misfit(String value) {
        return new WeirException(
                ErrorCode.INVALID_VALUE,
                "A parameter is " + value + ", which Flink's " + flinkType.replaceFirst("[ (].*", "")
                        + " cannot hold.");
    }
}
