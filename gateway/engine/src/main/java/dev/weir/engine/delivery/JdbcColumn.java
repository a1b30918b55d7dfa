package dev.weir.engine.delivery;

import dev.weir.engine.format.RowJson;
import dev.weir.engine.postgres.Conversion;
import dev.weir.engine.postgres.PostgresTypes;
import dev.weir.engine.postgres.SqlText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/** How one declared column travels to PostgreSQL as text, and becomes a value of its target's column there. */
final class JdbcColumn {
    private static final DateTimeFormatter DAY = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR_OF_ERA, 4, 10, SignStyle.NOT_NEGATIVE)
            .appendPattern("-MM-dd")
            .toFormatter(Locale.ROOT);

    private final LogicalType declared;
    private final JdbcTable.Column column;
    private final RowData.FieldGetter getter;
    private final String alias;
    private final Conversion conversion;

    JdbcColumn(int position, LogicalType declared, JdbcTable.Column column, ZoneId zone) {
        this.declared = declared;
        this.column = column;
        getter = RowData.createFieldGetter(declared.copy(true), position);
        alias = "c" + position;
        conversion = new Conversion(declared, column.typed(), zone);
    }

    String name() {
        return SqlText.identifier(column.name());
    }

    /** Its name among the rows that are sent, which are named {@code r}. */
    String alias() {
        return alias;
    }

    String value() {
        return conversion.of("r." + alias);
    }

    /** For a key: the condition that a row of the table, named {@code t}, has this value. */
    String matches() {
        return "t." + name() + " = (" + value() + ")::" + conversion.unsizedType();
    }

    /** For a key: the condition that the column would round this value, and so could confuse it with another. */
    Optional<String> isRounded() {
        String type = column.typed().builtInName();
        boolean mayRound = (declared.is(LogicalTypeFamily.NUMERIC) && type.matches("numeric|float.|int."))
                || (declared.is(LogicalTypeFamily.TIMESTAMP) && type.matches("timestamp(tz)?|date"));
        String sent = conversion.typed("r." + alias);
        return mayRound && !column.declaredType().equals(PostgresTypes.nameOf(declared))
                ? Optional.of(sent + "::" + column.declaredType() + " <> " + sent)
                : Optional.empty();
    }

    @Nullable
    String text(RowData row) {
        Object value = getter.getFieldOrNull(row);
        return value == null ? null : text(declared, value);
    }

    private static String text(LogicalType type, Object value) {
        return switch (type.getTypeRoot()) {
            case DECIMAL -> ((DecimalData) value).toBigDecimal().toPlainString();
            case BINARY, VARBINARY -> "\\x" + HexFormat.of().formatHex((byte[]) value);
            case DATE -> onDay(LocalDate.ofEpochDay((Integer) value), "");
            case TIME_WITHOUT_TIME_ZONE ->
                DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plusNanos((Integer) value * 1_000_000L));
            case TIMESTAMP_WITHOUT_TIME_ZONE -> timestamp((TimestampData) value, "");
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> timestamp((TimestampData) value, "+00");
            case INTERVAL_YEAR_MONTH -> value + " months";
            case INTERVAL_DAY_TIME -> value + " milliseconds";
            case ARRAY ->
                PostgresTypes.nameOf(type).equals(PostgresTypes.JSONB)
                        ? RowJson.renderValue(type, value)
                        : array(type.getChildren().get(0), (ArrayData) value);
            case MAP, MULTISET, ROW, STRUCTURED_TYPE -> RowJson.renderValue(type, value);
            case VARIANT -> ((Variant) value).toJson();
            default -> value.toString();
        };
    }

    private static String timestamp(TimestampData value, String offset) {
        LocalDateTime time = value.toLocalDateTime();
        return onDay(time.toLocalDate(), " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time) + offset);
    }

    private static String onDay(LocalDate day, String time) {
        return DAY.format(day) + time + (day.getYear() > 0 ? "" : " BC");
    }

    private static String array(LogicalType type, ArrayData array) {
        ArrayData.ElementGetter elements = ArrayData.createElementGetter(type.copy(true));
        StringJoiner text = new StringJoiner(",", "{", "}");
        for (int i = 0; i < array.size(); i++) {
            Object element = elements.getElementOrNull(array, i);
            text.add(
                    element == null
                            ? "NULL"
                            : '"' + text(type, element).replace("\\", "\\\\").replace("\"", "\\\"") + '"');
        }
        return text.toString();
    }
}
