package dev.weir.engine.format.change;

import dev.weir.engine.format.change.Envelope.Change;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;

/** Oracle GoldenGate's messages. */
final class OggEnvelope extends Envelope {
    private static final Map<String, RowKind> KINDS =
            Map.of("I", RowKind.INSERT, "U", RowKind.UPDATE_AFTER, "D", RowKind.DELETE);

    OggEnvelope() {
        super(3, """
                op_type STRING, before STRING, after STRING,
                table STRING, primary_keys ARRAY<STRING>, current_ts TIMESTAMP_LTZ(6), op_ts TIMESTAMP_LTZ(6)""");
    }

    @Override
    List<Change> changes(RowData envelope) {
        return oneChange(envelope, KINDS);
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
