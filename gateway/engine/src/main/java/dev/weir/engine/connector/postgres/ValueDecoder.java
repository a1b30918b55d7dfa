package dev.weir.engine.connector.postgres;

import dev.weir.engine.error.ErrorCode;
import dev.weir.engine.error.WeirException;
import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.json.JsonFormat;
import dev.weir.engine.postgres.PostgresTypes;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ByteConverter;

/** Turns one value in PostgreSQL's binary form into Flink's. One that does not fit raises a {@code WeirException}. */
@FunctionalInterface
interface ValueDecoder {
    int DAYS_TO_2000 = 10_957;
    long DAY_MILLIS = 86_400_000;

    @Nullable
    Object decode(byte[] bytes, int at, int length);

    /** For the PostgreSQL type that {@link PostgresTypes} names. Text and JSON both come as text. */
    static ValueDecoder of(LogicalType type, ZoneId zone) {
        String stored = PostgresTypes.nameOf(type);
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> (bytes, at, length) -> bytes[at] != 0;
            case TINYINT -> (bytes, at, length) -> tiny(ByteConverter.int2(bytes, at));
            case SMALLINT -> (bytes, at, length) -> ByteConverter.int2(bytes, at);
            case INTEGER -> (bytes, at, length) -> ByteConverter.int4(bytes, at);
            case BIGINT -> (bytes, at, length) -> ByteConverter.int8(bytes, at);
            case FLOAT -> (bytes, at, length) -> ByteConverter.float4(bytes, at);
            case DOUBLE -> (bytes, at, length) -> ByteConverter.float8(bytes, at);
            case DECIMAL ->
                (bytes, at, length) -> decimal(ByteConverter.numeric(bytes, at, length), (DecimalType) type);
            case CHAR, VARCHAR -> StringData::fromBytes;
            case BINARY, VARBINARY -> (bytes, at, length) -> Arrays.copyOfRange(bytes, at, at + length);
            case DATE -> (bytes, at, length) -> date(ByteConverter.int4(bytes, at));
            case TIME_WITHOUT_TIME_ZONE -> (bytes, at, length) -> time(ByteConverter.int8(bytes, at));
            case INTERVAL_YEAR_MONTH -> (bytes, at, length) -> ByteConverter.int4(bytes, at + 12);
            case INTERVAL_DAY_TIME ->
                (bytes, at, length) ->
                        ByteConverter.int8(bytes, at) / 1000 + ByteConverter.int4(bytes, at + 8) * DAY_MILLIS;
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                stored.equals(PostgresTypes.TEXT)
                        ? parsed(type, zone, "\"")
                        : timestamps(LogicalTypeChecks.getPrecision(type));
            case ARRAY ->
                stored.equals(PostgresTypes.JSONB)
                        ? parsed(type, zone, "")
                        : array(of(((ArrayType) type).getElementType(), zone));
            default -> parsed(type, zone, "");
        };
    }

    private static byte tiny(short value) {
        if (value != (byte) value) {
            throw misfit(value, "TINYINT");
        }
        return (byte) value;
    }

    private static DecimalData decimal(Number value, DecimalType type) {
        DecimalData decimal = value instanceof BigDecimal exact
                        && (exact.scale() <= type.getScale()
                                || exact.stripTrailingZeros().scale() <= type.getScale())
                ? DecimalData.fromBigDecimal(exact, type.getPrecision(), type.getScale())
                : null;
        if (decimal == null) {
            throw misfit(
                    StringUtils.abbreviate(value.toString(), 80),
                    type.copy(true).asSummaryString());
        }
        return decimal;
    }

    private static int date(int days) {
        if (days == Integer.MAX_VALUE || days == Integer.MIN_VALUE) {
            throw misfit("infinity", "DATE");
        }
        return days + DAYS_TO_2000;
    }

    private static int time(long micros) {
        if (micros / 1000 >= DAY_MILLIS) {
            throw misfit("24:00:00", "TIME");
        }
        return (int) (micros / 1000);
    }

    /** Finer digits than the type's are cut off, as in a file. */
    private static ValueDecoder timestamps(int precision) {
        long step = (long) Math.pow(10, 6 - precision);
        return (bytes, at, length) -> timestamp(ByteConverter.int8(bytes, at), step);
    }

    private static TimestampData timestamp(long stored, long step) {
        if (stored == Long.MAX_VALUE || stored == Long.MIN_VALUE) {
            throw misfit("infinity", "TIMESTAMP");
        }
        long micros = stored - Math.floorMod(stored, step);
        return TimestampData.fromEpochMillis(
                Math.floorDiv(micros, 1000) + DAYS_TO_2000 * DAY_MILLIS, Math.floorMod(micros, 1000) * 1000);
    }

    private static ValueDecoder array(ValueDecoder element) {
        return (bytes, at, length) -> {
            ByteBuffer in = ByteBuffer.wrap(bytes, at, length);
            int dimensions = in.getInt();
            if (dimensions > 1) {
                throw misfit("an array of several dimensions", "ARRAY");
            }
            // The null flag and the element type say nothing that is needed.
            in.getLong();
            @Nullable Object[] values = new Object[dimensions == 0 ? 0 : in.getInt()];
            if (dimensions == 1 && in.getInt() != 1) {
                throw misfit("an array whose first subscript is not 1", "ARRAY");
            }
            for (int i = 0; i < values.length; i++) {
                int size = in.getInt();
                if (size >= 0) {
                    values[i] = element.decode(bytes, in.position(), size);
                    in.position(in.position() + size);
                }
            }
            return new GenericArrayData(values);
        };
    }

    /** Values that PostgreSQL holds as JSON or as text are read just as a JSON stream's would be. */
    private static ValueDecoder parsed(LogicalType type, ZoneId zone, String quote) {
        RowType wrapper = RowType.of(new LogicalType[] {type}, new String[] {"value"});
        Decoder format = JsonFormat.decoderOf(wrapper, zone, Map.of());
        RowData.FieldGetter getter = RowData.createFieldGetter(type.copy(true), 0);
        return (bytes, at, length) -> {
            String json = "{\"value\":" + quote + new String(bytes, at, length, StandardCharsets.UTF_8) + quote + "}";
            return getter.getFieldOrNull(format.decodeOne(json.getBytes(StandardCharsets.UTF_8)));
        };
    }

    private static WeirException misfit(Object value, String type) {
        return new WeirException(ErrorCode.UNREADABLE_ROW, value + " does not fit " + type + ".");
    }
}
