package dev.weir.engine.operator.join;

import java.io.Serializable;
import java.util.List;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/**
 * One input of an interval join.
 *
 * @param strictKeys the key columns in which NULL matches nothing
 * @param earliest how long after a row its first partner may be, in milliseconds; negative for before
 * @param latest likewise, its last
 * @param padded whether a row with no partner is a result too
 */
public record IntervalSide(
        RowType columns, int timeColumn, List<Integer> strictKeys, long earliest, long latest, boolean padded)
        implements Serializable {
    private static final int TIME_PRECISION = 3;

    long time(RowData row) {
        return row.getTimestamp(timeColumn, TIME_PRECISION).getMillisecond();
    }

    boolean canMatch(RowData row) {
        return earliest <= latest && JoinSide.hasAll(row, strictKeys);
    }
}
