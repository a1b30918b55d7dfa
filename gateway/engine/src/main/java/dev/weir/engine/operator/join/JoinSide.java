package dev.weir.engine.operator.join;

import dev.weir.engine.state.KeyCodec;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/**
 * One input of a window join.
 *
 * @param keys the columns that must equal the other side's, in the same order
 * @param strictKeys those of them in which NULL matches nothing
 */
public record JoinSide(RowType columns, List<Integer> keys, List<Integer> strictKeys, int windowEndColumn)
        implements Serializable {
    private static final int WINDOW_PRECISION = 3;

    KeyCodec newKeyCodec() {
        return new KeyCodec(columns, keys);
    }

    long windowEnd(RowData row) {
        return row.getTimestamp(windowEndColumn, WINDOW_PRECISION).getMillisecond();
    }

    boolean canMatch(RowData row) {
        return hasAll(row, strictKeys);
    }

    static boolean hasAll(RowData row, List<Integer> strictKeys) {
        for (int i = 0; i < strictKeys.size(); i++) {
            if (row.isNullAt(strictKeys.get(i))) {
                return false;
            }
        }
        return true;
    }
}
