package dev.weir.engine.format.change;

import dev.weir.engine.format.BadRow;
import dev.weir.engine.format.FormatOptions;
import dev.weir.engine.format.change.Envelope.Change;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Canal's messages, each of which holds all the rows that one statement changed. */
final class CanalEnvelope implements Envelope {
    private static final int TYPE = 0;
    private static final int DATA = 1;
    private static final int OLD = 2;
    private static final int DATABASE = 3;
    private static final int TABLE = 4;
    private static final int SQL_TYPE = 5;
    private static final int KEY = 6;
    private static final int INGESTION = 7;
    private static final int EVENT = 8;
    private static final RowType FIELDS = Envelope.row(
            Envelope.textField("type"),
            DataTypes.FIELD("data", DataTypes.ARRAY(DataTypes.STRING())),
            DataTypes.FIELD("old", DataTypes.ARRAY(DataTypes.STRING())),
            Envelope.textField("database"),
            Envelope.textField("table"),
            DataTypes.FIELD("sqlType", DataTypes.MAP(DataTypes.STRING(), DataTypes.INT())),
            DataTypes.FIELD("pkNames", DataTypes.ARRAY(DataTypes.STRING())),
            DataTypes.FIELD("ts", DataTypes.BIGINT()),
            DataTypes.FIELD("es", DataTypes.BIGINT()));

    private final Predicate<String> databases;
    private final Predicate<String> tables;

    CanalEnvelope(FormatOptions options) {
        databases = options.pattern("database.include")
                .map(Pattern::asMatchPredicate)
                .orElse(any -> true);
        tables = options.pattern("table.include").map(Pattern::asMatchPredicate).orElse(any -> true);
    }

    @Override
    public RowType fields() {
        return FIELDS;
    }

    @Override
    public int essentialFields() {
        return TABLE + 1;
    }

    @Override
    public List<Change> changes(RowData envelope) {
        String type = Envelope.text(envelope, TYPE);
        boolean wanted =
                databases.test(Envelope.text(envelope, DATABASE)) && tables.test(Envelope.text(envelope, TABLE));
        if (!type.isEmpty() && !wanted) {
            return List.of();
        }
        return switch (type) {
            case "INSERT" -> each(envelope, (row, old) -> new Change(RowKind.INSERT, null, row));
            case "UPDATE" ->
                each(envelope, (row, old) -> new Change(RowKind.UPDATE_AFTER, Envelope.overlay(row, old), row));
            case "DELETE" -> each(envelope, (row, old) -> new Change(RowKind.DELETE, row, null));
            // These statements leave the rows as they are.
            case "CREATE", "ALTER", "CINDEX", "DINDEX", "QUERY" -> List.of();
            default -> throw Envelope.unknown("type", type);
        };
    }

    private static List<Change> each(
            RowData envelope, BiFunction<@Nullable StringData, @Nullable StringData, Change> change) {
        if (envelope.isNullAt(DATA)) {
            throw new BadRow("The change has no \"data\".");
        }
        return IntStream.range(0, envelope.getArray(DATA).size())
                .mapToObj(i -> change.apply(element(envelope, DATA, i), element(envelope, OLD, i)))
                .toList();
    }

    private static @Nullable StringData element(RowData envelope, int field, int index) {
        ArrayData rows = envelope.isNullAt(field) ? null : envelope.getArray(field);
        return rows == null || index >= rows.size() || rows.isNullAt(index) ? null : rows.getString(index);
    }

    @Override
    public Map<String, Metadata> metadata() {
        return Map.of(
                "database", Envelope.field(FIELDS, DATABASE),
                "table", Envelope.field(FIELDS, TABLE),
                "sql-type", Envelope.field(FIELDS, SQL_TYPE),
                "pk-names", Envelope.field(FIELDS, KEY),
                "ingestion-timestamp", Envelope.instant(INGESTION, 1),
                "event-timestamp", Envelope.instant(EVENT, 1));
    }
}
