package dev.weir.engine.state;

import dev.weir.engine.time.Watermarks;
import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.LogicalType;

/** The row being handled, with its key. One object is reused for every row. A subclass adds what follows from these. */
public class KeyedRow {
    public final Key key = new Key();
    public RowData row = new GenericRowData(0);

    /** Its event or processing time, as watermarks count time. */
    public long time;

    final RowDataSerializer serializer;
    private final KeyCodec keys;

    public KeyedRow(KeyColumns columns) {
        keys = columns.newCodec();
        // A processing-time column is declared NOT NULL, yet holds NULL.
        serializer = new RowDataSerializer(columns.row().getChildren().stream()
                .map(type -> type.copy(true))
                .toArray(LogicalType[]::new));
    }

    public void set(RowData next, long nextTime) {
        row = next;
        time = nextTime;
        keys.encode(next, key);
    }

    /** The last watermark at which adding the row has the same outcome as adding it now, if any is known to. */
    protected long canWaitThrough() {
        return Watermarks.NONE;
    }

    final void write(DataOutputView out) throws IOException {
        out.writeLong(time);
        serializer.serialize(row, out);
    }

    final void read(DataInputView in) throws IOException {
        long stored = in.readLong();
        set(serializer.deserialize(in), stored);
    }
}
