package dev.weir.engine.sink;

import dev.weir.engine.format.RowJson;
import dev.weir.engine.postgres.PostgresTypes;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.apache.flink.shaded.guava33.com.google.common.base.Utf8;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinarySegmentUtils;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.postgresql.core.Oid;

/** The binary form of each type that {@link PostgresTypes} names. A writer serves one thread. */
final class FieldWriters {
    private static final String OUT_OF_RANGE = "lies outside the years that PostgreSQL can store";
    private static final String HAS_NUL = "contains a NUL character, which PostgreSQL cannot store";
    private static final DateTimeFormatter NANOSECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSSSS", Locale.ROOT);

    /** An array names the type of its elements by number. */
    private record Binary(int oid, FieldWriter writer) {}

    private FieldWriters() {}

    static FieldWriter of(LogicalType type) {
        return binaryOf(type).writer();
    }

    private static Binary binaryOf(LogicalType type) {
        if (PostgresTypes.nameOf(type).equals(PostgresTypes.JSONB)) {
            return new Binary(Oid.JSONB, json(type));
        }
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> new Binary(Oid.BOOL, (row, at, out) -> out.booleanField(row.getBoolean(at)));
            case TINYINT -> new Binary(Oid.INT2, (row, at, out) -> out.shortField(row.getByte(at)));
            case SMALLINT -> new Binary(Oid.INT2, (row, at, out) -> out.shortField(row.getShort(at)));
            case INTEGER -> new Binary(Oid.INT4, (row, at, out) -> out.intField(row.getInt(at)));
            case BIGINT -> new Binary(Oid.INT8, (row, at, out) -> out.longField(row.getLong(at)));
            case FLOAT ->
                new Binary(Oid.FLOAT4, (row, at, out) -> out.intField(Float.floatToIntBits(row.getFloat(at))));
            case DOUBLE ->
                new Binary(Oid.FLOAT8, (row, at, out) -> out.longField(Double.doubleToLongBits(row.getDouble(at))));
            case DECIMAL ->
                new Binary(
                        Oid.NUMERIC,
                        new NumericWriter(((DecimalType) type).getPrecision(), ((DecimalType) type).getScale()));
            case CHAR, VARCHAR, NULL -> new Binary(Oid.TEXT, FieldWriters::writeText);
            case BINARY, VARBINARY -> new Binary(Oid.BYTEA, (row, at, out) -> out.bytesField(row.getBinary(at)));
            case DATE -> new Binary(Oid.DATE, FieldWriters::writeDate);
            case TIME_WITHOUT_TIME_ZONE -> new Binary(Oid.TIME, FieldWriters::writeTime);
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp(type);
            case INTERVAL_YEAR_MONTH ->
                new Binary(Oid.INTERVAL, (row, at, out) -> writeInterval(row.getInt(at), 0, out));
            case INTERVAL_DAY_TIME ->
                new Binary(Oid.INTERVAL, (row, at, out) -> writeInterval(0, row.getLong(at), out));
            case ARRAY -> new Binary(Oid.UNSPECIFIED, array(((ArrayType) type).getElementType()));
            default -> throw new IllegalArgumentException("No binary form for " + type);
        };
    }

    private static void writeText(RowData row, int position, CopyBuffer out) throws UnstorableValue {
        BinaryStringData text = (BinaryStringData) row.getString(position);
        int length = text.getSizeInBytes();
        out.putInt(length);
        int start = out.extend(length);
        byte[] bytes = out.array();
        BinarySegmentUtils.copyToBytes(text.getSegments(), text.getOffset(), bytes, start, length);
        int highBits = 0;
        for (int i = start; i < start + length; i++) {
            if (bytes[i] == 0) {
                throw new UnstorableValue(HAS_NUL);
            }
            highBits |= bytes[i];
        }
        if (highBits < 0 && !Utf8.isWellFormed(bytes, start, length)) {
            throw new UnstorableValue("is not valid UTF-8");
        }
    }

    private static void writeDate(RowData row, int position, CopyBuffer out) throws UnstorableValue {
        int day = row.getInt(position);
        if (!PostgresTime.holdsDay(day)) {
            throw new UnstorableValue(OUT_OF_RANGE);
        }
        out.intField(PostgresTime.days(day));
    }

    private static void writeTime(RowData row, int position, CopyBuffer out) throws UnstorableValue {
        int millis = row.getInt(position);
        if (millis < 0 || millis > PostgresTime.DAY_MILLIS) {
            throw new UnstorableValue("is not a time of day");
        }
        out.longField(millis * 1000L);
    }

    private static Binary timestamp(LogicalType type) {
        int precision = LogicalTypeChecks.getPrecision(type);
        boolean instant = type.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
        if (PostgresTypes.nameOf(type).equals(PostgresTypes.TEXT)) {
            String offset = instant ? "+00" : "";
            return new Binary(
                    Oid.TEXT,
                    (row, at, out) -> out.textField(
                            NANOSECONDS.format(row.getTimestamp(at, precision).toLocalDateTime()) + offset));
        }
        return new Binary(instant ? Oid.TIMESTAMPTZ : Oid.TIMESTAMP, (row, at, out) -> {
            TimestampData time = row.getTimestamp(at, precision);
            if (!PostgresTime.holdsMillis(time.getMillisecond())) {
                throw new UnstorableValue(OUT_OF_RANGE);
            }
            out.longField(PostgresTime.micros(time.getMillisecond()) + time.getNanoOfMillisecond() / 1000);
        });
    }

    private static void writeInterval(int months, long millis, CopyBuffer out) throws UnstorableValue {
        long days = millis / PostgresTime.DAY_MILLIS;
        if (days != (int) days) {
            throw new UnstorableValue("is longer than any interval that PostgreSQL can store");
        }
        int start = out.beginField();
        out.putLong(millis % PostgresTime.DAY_MILLIS * 1000);
        out.putInt((int) days);
        out.putInt(months);
        out.endField(start);
    }

    private static FieldWriter array(LogicalType elementType) {
        Binary element = binaryOf(elementType);
        ArrayData.ElementGetter getter = ArrayData.createElementGetter(elementType.copy(true));
        GenericRowData holder = new GenericRowData(1);
        return (row, at, out) -> {
            ArrayData array = row.getArray(at);
            int start = out.beginField();
            out.putInt(1); // Dimensions.
            out.putInt(1); // May hold NULLs.
            out.putInt(element.oid());
            out.putInt(array.size());
            out.putInt(1); // The first subscript.
            for (int i = 0; i < array.size(); i++) {
                holder.setField(0, getter.getElementOrNull(array, i));
                if (holder.isNullAt(0)) {
                    out.nullField();
                } else {
                    element.writer().write(holder, 0, out);
                }
            }
            out.endField(start);
        };
    }

    private static FieldWriter json(LogicalType type) {

        return (row, at, out) -> out.jsonbField(
                RowJson.renderValue(type, RowData.createFieldGetter(type, at).getFieldOrNull(row)));
    }
}
