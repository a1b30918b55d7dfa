package dev.weir.engine.sink;

import dev.weir.engine.Initializer;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.ledger.Ledger;
import dev.weir.engine.ledger.RefusedResults;
import dev.weir.engine.pgtype.CopyBuffer;
import dev.weir.engine.pgtype.FieldWriter;
import dev.weir.engine.pgtype.PgTypes;
import dev.weir.engine.pgtype.UnstorableValue;
import java.util.List;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Turns results into {@link RowChunk chunks} where they are computed, so that the sink gets a few large records and only
 * passes bytes on.
 */
final class RowEncoder extends AbstractStreamOperator<byte[]> implements OneInputStreamOperator<RowData, byte[]> {
    private static final long serialVersionUID = 1L;

    /** A B-tree entry holds 2,704 bytes; the rest is left for its header and padding. */
    private static final int MAX_KEY_BYTES = 2600;

    private final TableLayout layout;
    private final String name;
    private final boolean setsBadRowsAside;

    private transient FieldWriter[] writers;
    private transient boolean[] inKey;
    private transient RowChunk inserts;
    private transient RowChunk changes;
    /** The sink applies new rows first, so once a key may have been deleted, new rows must queue behind that. */
    private transient boolean deletedSinceBarrier;

    RowEncoder(TableLayout layout, String name, boolean setsBadRowsAside) {
        this.layout = layout;
        this.name = name;
        this.setsBadRowsAside = setsBadRowsAside;
    }

    @Initializer
    @Override
    public void open() {
        writers = layout.type().getChildren().stream()
                .map(type -> PgTypes.of(type).writer(type))
                .toArray(FieldWriter[]::new);
        inKey = new boolean[writers.length];
        List<Integer> key = layout.key();
        if (key != null) {
            key.forEach(column -> inKey[column] = true);
        }
        inserts = new RowChunk(false, output);
        changes = new RowChunk(true, output);
    }

    @Override
    public void processElement(StreamRecord<RowData> element) {
        RowData row = element.getValue();
        RowKind kind = row.getRowKind();
        boolean delete = kind == RowKind.DELETE || kind == RowKind.UPDATE_BEFORE;
        deletedSinceBarrier |= delete;
        boolean change = kind != RowKind.INSERT || deletedSinceBarrier;
        RowChunk chunk = change ? changes : inserts;
        CopyBuffer out = chunk.buffer;
        int start = out.size();
        out.putShort(change ? writers.length + 1 : writers.length);
        if (change) {
            out.booleanField(delete);
        }
        String problem = writeFields(row, delete, out);
        if (problem == null) {
            chunk.endRow();
            return;
        }
        out.truncate(start);
        if (!delete) {
            refuse(row, problem);
        }
    }

    private @Nullable String writeFields(RowData row, boolean keyOnly, CopyBuffer out) {
        int keyBytes = 0;
        for (int i = 0; i < writers.length; i++) {
            if ((keyOnly && !inKey[i]) || row.isNullAt(i)) {
                out.nullField();
                continue;
            }
            int start = out.size();
            try {
                writers[i].write(row, i, out);
            } catch (UnstorableValue e) {
                return "The result's \"" + layout.type().getFieldNames().get(i) + "\" " + e.getMessage() + ".";
            }
            if (inKey[i]) {
                keyBytes += out.size() - start;
            }
        }
        return keyBytes <= MAX_KEY_BYTES
                ? null
                : "The result's key (" + String.join(", ", layout.keyColumns()) + ") takes " + keyBytes
                        + " bytes, and PostgreSQL can index " + MAX_KEY_BYTES + ".";
    }

    private void refuse(RowData row, String problem) {
        String json = RowJson.render(layout.type(), row);
        output.collect(Ledger.TAG, new StreamRecord<>(RefusedResults.of(name, json, problem, setsBadRowsAside)));
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpointId) {
        finish();
        deletedSinceBarrier = false;
    }

    @Override
    public void finish() {
        inserts.send();
        changes.send();
    }
}
