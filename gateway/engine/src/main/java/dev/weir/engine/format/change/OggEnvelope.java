package dev.weir.engine.format.change;

import dev.weir.engine.format.change.Envelope.Change;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;

/** Oracle GoldenGate's messages. */
final class OggEnvelope extends Envelope {
    private static final int OP = 0;
    private static final int BEFORE = 1;
    private static final int AFTER = 2;

    OggEnvelope() {
        super(
                AFTER + 1,
                textField("op_type"),
                textField("before"),
                textField("after"),
                textField("table"),
                DataTypes.FIELD("primary_keys", DataTypes.ARRAY(DataTypes.STRING())),
                DataTypes.FIELD("current_ts", DataTypes.TIMESTAMP_LTZ(6)),
                DataTypes.FIELD("op_ts", DataTypes.TIMESTAMP_LTZ(6)));
    }

    @Override
    List<Change> changes(RowData envelope) {
        String op = text(envelope, OP);
        RowKind kind = switch (op) {
            case "I" -> RowKind.INSERT;
            case "U" -> RowKind.UPDATE_AFTER;
            case "D" -> RowKind.DELETE;
            default -> throw unknown("op_type", op);
        };
        return List.of(new Change(kind, string(envelope, BEFORE), string(envelope, AFTER)));
    }

    @Override
    Map<String, Metadata> metadata() {
        return Map.of(
                "table", field("table"),
                "primary-keys", field("primary_keys"),
                "ingestion-timestamp", field("current_ts"),
                "event-timestamp", field("op_ts"));
    }
}
