package dev.weir.engine.format.change;

import dev.weir.engine.format.FormatOptions;
import dev.weir.engine.format.change.Envelope.Change;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Debezium's change events, with or without the {@code schema} and {@code payload} around them. */
final class DebeziumEnvelope extends Envelope {
    private static final String FIELDS =
            "op STRING, before STRING, after STRING, payload %s, schema STRING, ts_ms BIGINT, source MAP<STRING, STRING>";
    private static final Map<String, RowKind> KINDS =
            Map.of("c", RowKind.INSERT, "r", RowKind.INSERT, "u", RowKind.UPDATE_AFTER, "d", RowKind.DELETE);
    private static final int PAYLOAD = 3;

    private static final int SOURCE = 6;
    private static final DataType PROPERTIES = DataTypes.MAP(DataTypes.STRING(), DataTypes.STRING());

    DebeziumEnvelope(FormatOptions options) {
        // The payload repeats the fields at the same indexes, so that either can be read alike.
        super(PAYLOAD + 1, FIELDS.formatted("ROW<" + FIELDS.formatted("STRING") + ">"));
        // Each record shows whether it has a schema.
        options.flag("schema-include");
    }

    @Override
    List<Change> changes(RowData envelope) {
        return oneChange(event(envelope), KINDS);
    }

    @Override
    Map<String, Metadata> metadata() {
        Metadata ingestion = instant("ts_ms", 1);
        return Map.of(
                "schema", field("schema"),
                "ingestion-timestamp",
                        new Metadata(ingestion.type(), ingestion.reader().compose(DebeziumEnvelope::event)),
                "source.timestamp", new Metadata(ingestion.type(), DebeziumEnvelope::sourceTime),
                "source.database", new Metadata(DataTypes.STRING(), envelope -> property(envelope, "db")),
                "source.schema", new Metadata(DataTypes.STRING(), envelope -> property(envelope, "schema")),
                "source.table", new Metadata(DataTypes.STRING(), envelope -> property(envelope, "table")),
                "source.properties", new Metadata(PROPERTIES, DebeziumEnvelope::source));
    }

    private static RowData event(RowData envelope) {
        return envelope.isNullAt(PAYLOAD) ? envelope : envelope.getRow(PAYLOAD, SOURCE + 1);
    }

    private static @Nullable GenericMapData source(RowData envelope) {
        RowData event = event(envelope);
        return event.isNullAt(SOURCE) ? null : (GenericMapData) event.getMap(SOURCE);
    }

    private static @Nullable Object property(RowData envelope, String name) {
        GenericMapData source = source(envelope);
        return source == null ? null : source.get(StringData.fromString(name));
    }

    private static @Nullable TimestampData sourceTime(RowData envelope) {
        long millis = NumberUtils.toLong(String.valueOf(property(envelope, "ts_ms")), Long.MIN_VALUE);
        return millis == Long.MIN_VALUE ? null : TimestampData.fromEpochMillis(millis);
    }
}
