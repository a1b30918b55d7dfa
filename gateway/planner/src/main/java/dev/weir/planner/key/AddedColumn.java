package dev.weir.planner.key;

import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** A part of a key that Weir adds to a table, after the query's own columns, where the query leaves it out. */
public enum AddedColumn {
    /** Tells grouping sets apart. */
    GROUPING_ID("grouping_id", new BigIntType(false)),
    /** Tells apart the rows of a Top-N that is updated. */
    RANK("weir_rank", new BigIntType(false)),
    /** Tells apart sessions that start at one time of the wall clock, in an hour that repeats. */
    SESSION_START("session_start", new LocalZonedTimestampType(false, 3));

    private final String column;

    @SuppressWarnings("ImmutableEnumChecker")
    private final LogicalType type;

    AddedColumn(String column, LogicalType type) {
        this.column = column;
        this.type = type;
    }

    public RowType.RowField field() {
        return new RowType.RowField(column, type);
    }
}
