package dev.weir.engine.state;

import java.io.Serializable;
import java.util.List;
import org.apache.flink.table.types.logical.RowType;

/** A type of row, and the columns of it that make its key. */
public record KeyColumns(RowType row, List<Integer> columns) implements Serializable {
    public KeyCodec newCodec() {
        return new KeyCodec(row, columns);
    }
}
