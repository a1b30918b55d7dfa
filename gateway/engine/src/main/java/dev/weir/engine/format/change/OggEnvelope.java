package dev.weir.engine.format.change;

import dev.weir.engine.format.change.Envelope.Change;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;

/** Oracle GoldenGate's messages. */
final class OggEnvelope implements Envelope {
    private static final int OP = 0;
    private static final int BEFORE = 1;
    private static final int AFTER = 2;
    private static final int TABLE = 3;
    private static final int KEY = 4;
    private static final int INGESTION = 5;
    private static final int EVENT = 6;
    private static final RowType FIELDS = Envelope.row(
            Envelope.textField("op_type"),
            Envelope.textField("before"),
            Envelope.textField("after"),
            Envelope.textField("table"),
            DataTypes.FIELD("primary_keys", DataTypes.ARRAY(DataTypes.STRING())),
            DataTypes.FIELD("current_ts", DataTypes.TIMESTAMP_LTZ(6)),
            DataTypes.FIELD("op_ts", DataTypes.TIMESTAMP_LTZ(6)));

    @Override
    public RowType fields() {
        return FIELDS;
    }

    @Override
    public int essentialFields() {
        return AFTER + 1;
    }

    @Override
    public List<Change> changes(RowData envelope) {
        String op = Envelope.text(envelope, OP);
        RowKind kind = switch (op) {
            case "I" -> RowKind.INSERT;
            case "U" -> RowKind.UPDATE_AFTER;
            case "D" -> RowKind.DELETE;
            default -> throw Envelope.unknown("op_type", op);
        };
        return List.of(new Change(kind, Envelope.string(envelope, BEFORE), Envelope.string(envelope, AFTER)));
    }

    @Override
    public Map<String, Metadata> metadata() {
        return Map.of(
                "table", Envelope.field(FIELDS, TABLE),
                "primary-keys", Envelope.field(FIELDS, KEY),
                "ingestion-timestamp", Envelope.field(FIELDS, INGESTION),
                "event-timestamp", Envelope.field(FIELDS, EVENT));
    }
}
