package dev.weir.engine.format;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Writes Flink values as JSON that PostgreSQL's {@code jsonb} accepts, whatever they hold. */
public final class RowJson {
    /** Stands in a {@code GenericRowData} for a value that could not be read, and is written as a string. */
    public record AsWritten(String text) {}

    /** A string, or a number for which JSON has no spelling. */
    private static final Pattern TOKEN = Pattern.compile("\"[^\"\\\\]*+(?:\\\\.[^\"\\\\]*+)*+\"|-?Infinity|NaN");

    private static final Pattern ESCAPED_NUL = Pattern.compile("(?<!\\\\)((?:\\\\\\\\)*+)\\\\u0000");

    private final StringBuilder json = new StringBuilder();

    private RowJson() {}

    /** @param value in Flink's internal form */
    public static String render(LogicalType type, @Nullable Object value) {
        RowJson writer = new RowJson();
        writer.value(type, value);
        return writer.json.toString();
    }

    /** As PostgreSQL prints it, with no zeros at the end of a fraction. */
    public static String timeOfDay(int millis) {
        return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plusNanos(millis * 1_000_000L));
    }

    private void value(LogicalType type, @Nullable Object value) {
        if (value == null) {
            json.append("null");
            return;
        }
        if (value instanceof AsWritten written) {
            string(written.text());
            return;
        }
        switch (type.getTypeRoot()) {
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME ->
                json.append(value);
            case FLOAT, DOUBLE -> {
                if (Double.isFinite(((Number) value).doubleValue())) {
                    json.append(value);
                } else {
                    string(value.toString());
                }
            }
            case DECIMAL -> json.append(((DecimalData) value).toBigDecimal().toPlainString());
            case ARRAY -> array(type.getChildren().get(0), (ArrayData) value);
            case MAP -> map(type.getChildren().get(0), type.getChildren().get(1), (MapData) value);
            case MULTISET -> map(type.getChildren().get(0), new IntType(), (MapData) value);
            case ROW, STRUCTURED_TYPE -> row(type, (RowData) value);
            case VARIANT -> variant((Variant) value);
            case DISTINCT_TYPE -> value(type.getChildren().get(0), value);
            default -> string(text(type, value));
        }
    }

    private static String text(LogicalType type, Object value) {
        return switch (type.getTypeRoot()) {
            case BINARY, VARBINARY -> Base64.getEncoder().encodeToString((byte[]) value);
            case DATE -> LocalDate.ofEpochDay((Integer) value).toString();
            case TIME_WITHOUT_TIME_ZONE -> timeOfDay((Integer) value);
            case TIMESTAMP_WITHOUT_TIME_ZONE ->
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(((TimestampData) value).toLocalDateTime());
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(((TimestampData) value).toLocalDateTime()) + "Z";

            default -> value.toString();
        };
    }

    /** Flink's own JSON for it, but with a NUL or an infinity written as it is elsewhere. */
    private void variant(Variant value) {
        json.append(TOKEN.matcher(value.toJson())
                .replaceAll(token -> Matcher.quoteReplacement(
                        token.group().startsWith("\"")
                                ? ESCAPED_NUL.matcher(token.group()).replaceAll("$1\\\\\\\\x00")
                                : '"' + token.group() + '"')));
    }

    private void row(LogicalType type, RowData row) {
        List<String> names = LogicalTypeChecks.getFieldNames(type);
        List<LogicalType> types = type.getChildren();
        json.append('{');
        for (int i = 0; i < names.size(); i++) {
            json.append(i == 0 ? "" : ",");
            string(names.get(i));
            json.append(':');
            value(
                    types.get(i),
                    row instanceof GenericRowData generic
                            ? generic.getField(i)
                            : row.isNullAt(i)
                                    ? null
                                    : RowData.createFieldGetter(types.get(i), i).getFieldOrNull(row));
        }
        json.append('}');
    }

    private void array(LogicalType type, ArrayData array) {
        ArrayData.ElementGetter elements = ArrayData.createElementGetter(type.copy(true));
        json.append('[');
        for (int i = 0; i < array.size(); i++) {
            json.append(i == 0 ? "" : ",");
            value(type, elements.getElementOrNull(array, i));
        }
        json.append(']');
    }

    /** A key that is not a string becomes the text of its JSON. */
    private void map(LogicalType keyType, LogicalType valueType, MapData map) {
        ArrayData.ElementGetter keyGetter = ArrayData.createElementGetter(keyType.copy(true));
        ArrayData.ElementGetter valueGetter = ArrayData.createElementGetter(valueType.copy(true));
        ArrayData keys = map.keyArray();
        ArrayData values = map.valueArray();
        json.append('{');
        for (int i = 0; i < map.size(); i++) {
            json.append(i == 0 ? "" : ",");
            String key = render(keyType, keyGetter.getElementOrNull(keys, i));
            if (key.startsWith("\"")) {
                json.append(key);
            } else {
                string(key);
            }
            json.append(':');
            value(valueType, valueGetter.getElementOrNull(values, i));
        }
        json.append('}');
    }

    private void string(String text) {
        json.append('"');
        JsonStringEncoder.getInstance().quoteAsString(StorableText.of(text), json);
        json.append('"');
    }
}
