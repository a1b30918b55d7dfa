package dev.weir.engine.format.change;

import dev.weir.engine.format.BadRow;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** How one tool for change data capture wraps a change in JSON. Each instance serves one stream. */
abstract class Envelope {
    /** The JSON texts of a row before and after a change; null where the envelope has none. */
    record Change(
            RowKind kind,
            @Nullable StringData before,
            @Nullable StringData after) {}

    /** A value about a change, for a metadata column. */
    record Metadata(DataType type, Function<RowData, @Nullable Object> reader) {}

    /** All that {@link #changes} and {@link #metadata} read, with the essential fields first. */
    final RowType fields;

    /** How many of them the changes need. The rest are read only for metadata. */
    final int essentialFields;

    /** @param fields as a table's columns are declared */
    Envelope(int essentialFields, String fields) {
        this.fields = (RowType) LogicalTypeParser.parse("ROW<" + fields + ">", Envelope.class.getClassLoader());
        this.essentialFields = essentialFields;
    }

    /** @throws BadRow if it is not a change that can be applied */
    abstract List<Change> changes(RowData envelope);

    abstract Map<String, Metadata> metadata();

    /**
     * For an envelope whose first three fields are the operation, the row before it, and the row after.
     *
     * @param kinds by the tool's name for each operation
     */
    final List<Change> oneChange(RowData event, Map<String, RowKind> kinds) {
        String operation = text(event, 0);
        RowKind kind = kinds.get(operation);
        if (kind == null) {
            throw unknown(fields.getFieldNames().get(0), operation);
        }
        return List.of(new Change(kind, string(event, 1), string(event, 2)));
    }

    static @Nullable StringData string(RowData row, int field) {
        return row.isNullAt(field) ? null : row.getString(field);
    }

    static String text(RowData row, int field) {
        return row.isNullAt(field) ? "" : row.getString(field).toString();
    }

    final Metadata field(String name) {
        int field = fields.getFieldIndex(name);
        RowData.FieldGetter getter = RowData.createFieldGetter(fields.getTypeAt(field), field);
        return new Metadata(DataTypes.of(fields.getTypeAt(field)), getter::getFieldOrNull);
    }

    /** A count since 1970, in units of so many milliseconds. */
    final Metadata instant(String name, long unit) {
        int field = fields.getFieldIndex(name);
        return new Metadata(
                DataTypes.TIMESTAMP_LTZ(3),
                row -> row.isNullAt(field) ? null : TimestampData.fromEpochMillis(row.getLong(field) * unit));
    }

    /** The row before an update, of which {@code old} has only the fields that changed. The last of equal keys counts. */
    static @Nullable StringData overlay(@Nullable StringData current, @Nullable StringData old) {
        if (current == null || old == null) {
            return null;
        }
        String fields = current.toString();
        String changed = old.toString();
        if (!fields.startsWith("{") || !changed.startsWith("{") || fields.equals("{}")) {
            return old;
        }
        return changed.equals("{}")
                ? current
                : StringData.fromString(fields.substring(0, fields.length() - 1) + "," + changed.substring(1));
    }

    static BadRow unknown(String field, String value) {
        return new BadRow(
                value.isEmpty()
                        ? "The record is not a change: it has no \"" + field + "\"."
                        : "The record's \"" + field + "\" is \"" + StringUtils.abbreviate(value, 40)
                                + "\", which is not an insert, an update or a delete.");
    }
}
