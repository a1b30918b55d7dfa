package dev.weir.engine.format.change;

import dev.weir.engine.format.BadRow;
import dev.weir.engine.format.FormatOptions;
import dev.weir.engine.format.change.Envelope.Change;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Canal's messages, each of which holds all the rows that one statement changed. */
final class CanalEnvelope extends Envelope {
    private static final int TYPE = 0;
    private static final int DATA = 1;
    private static final int OLD = 2;
    private static final int DATABASE = 3;
    private static final int TABLE = 4;

    private final Predicate<String> databases;
    private final Predicate<String> tables;

    CanalEnvelope(FormatOptions options) {
        super(TABLE + 1, """
                type STRING, data ARRAY<STRING>, old ARRAY<STRING>, database STRING, table STRING,
                sqlType MAP<STRING, INT>, pkNames ARRAY<STRING>, ts BIGINT, es BIGINT""");
        databases = options.filter("database.include");
        tables = options.filter("table.include");
    }

    @Override
    List<Change> changes(RowData envelope) {
        String type = text(envelope, TYPE);
        boolean wanted = databases.test(text(envelope, DATABASE)) && tables.test(text(envelope, TABLE));
        if (!type.isEmpty() && !wanted) {
            return List.of();
        }
        return switch (type) {
            case "INSERT" -> each(envelope, (row, old) -> new Change(RowKind.INSERT, null, row));
            case "UPDATE" -> each(envelope, (row, old) -> new Change(RowKind.UPDATE_AFTER, overlay(row, old), row));
            case "DELETE" -> each(envelope, (row, old) -> new Change(RowKind.DELETE, row, null));
            // These statements leave the rows as they are.
            case "CREATE", "ALTER", "CINDEX", "DINDEX", "QUERY" -> List.of();
            default -> throw unknown("type", type);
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
    Map<String, Metadata> metadata() {
        return Map.of(
                "database", field("database"),
                "table", field("table"),
                "sql-type", field("sqlType"),
                "pk-names", field("pkNames"),
                "ingestion-timestamp", instant("ts", 1),
                "event-timestamp", instant("es", 1));
    }
}
