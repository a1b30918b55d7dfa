package dev.weir.engine.format.change;

import dev.weir.engine.format.change.Envelope.Change;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.types.RowKind;

/** Maxwell's messages. */
final class MaxwellEnvelope extends Envelope {
    private static final int TYPE = 0;
    private static final int DATA = 1;
    private static final int OLD = 2;

    MaxwellEnvelope() {
        super(OLD + 1, """
                type STRING, data STRING, old STRING,
                database STRING, table STRING, primary_key_columns ARRAY<STRING>, ts BIGINT""");
    }

    @Override
    List<Change> changes(RowData envelope) {
        String type = text(envelope, TYPE);
        StringData row = string(envelope, DATA);
        return switch (type) {
            case "insert", "bootstrap-insert" -> List.of(new Change(RowKind.INSERT, null, row));
            case "update" -> List.of(new Change(RowKind.UPDATE_AFTER, overlay(row, string(envelope, OLD)), row));
            case "delete" -> List.of(new Change(RowKind.DELETE, row, null));
            case "bootstrap-start", "bootstrap-complete" -> List.of();
            default -> throw unknown("type", type);
        };
    }

    @Override
    Map<String, Metadata> metadata() {
        return Map.of(
                "database", field("database"),
                "table", field("table"),
                "primary-key-columns", field("primary_key_columns"),
                "ingestion-timestamp", instant("ts", 1000));
    }
}
