package dev.weir.engine.format.change;

import dev.weir.engine.format.change.Envelope.Change;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;

/** Maxwell's messages. */
final class MaxwellEnvelope implements Envelope {
    private static final int TYPE = 0;
    private static final int DATA = 1;
    private static final int OLD = 2;
    private static final int DATABASE = 3;
    private static final int TABLE = 4;
    private static final int KEY = 5;
    private static final int SECONDS = 6;
    private static final RowType FIELDS = Envelope.row(
            Envelope.textField("type"),
            Envelope.textField("data"),
            Envelope.textField("old"),
            Envelope.textField("database"),
            Envelope.textField("table"),
            DataTypes.FIELD("primary_key_columns", DataTypes.ARRAY(DataTypes.STRING())),
            DataTypes.FIELD("ts", DataTypes.BIGINT()));

    @Override
    public RowType fields() {
        return FIELDS;
    }

    @Override
    public int essentialFields() {
        return OLD + 1;
    }

    @Override
    public List<Change> changes(RowData envelope) {
        String type = Envelope.text(envelope, TYPE);
        StringData row = Envelope.string(envelope, DATA);
        return switch (type) {
            case "insert", "bootstrap-insert" -> List.of(new Change(RowKind.INSERT, null, row));
            case "update" ->
                List.of(new Change(RowKind.UPDATE_AFTER, Envelope.overlay(row, Envelope.string(envelope, OLD)), row));
            case "delete" -> List.of(new Change(RowKind.DELETE, row, null));
            case "bootstrap-start", "bootstrap-complete" -> List.of();
            default -> throw Envelope.unknown("type", type);
        };
    }

    @Override
    public Map<String, Metadata> metadata() {
        return Map.of(
                "database", Envelope.field(FIELDS, DATABASE),
                "table", Envelope.field(FIELDS, TABLE),
                "primary-key-columns", Envelope.field(FIELDS, KEY),
                "ingestion-timestamp", Envelope.instant(SECONDS, 1000));
    }
}
