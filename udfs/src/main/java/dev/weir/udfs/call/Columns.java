package dev.weir.udfs.call;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimestampType;

/** Types for values that a function keeps and gives back. */
public final class Columns {
    private Columns() {}

    /** The type in its ordinary Java class, and no longer a time attribute. */
    public static DataType plain(DataType type) {
        LogicalType logical = type.getLogicalType();
        if (logical instanceof TimestampType time) {
            return DataTypes.of(new TimestampType(time.isNullable(), time.getPrecision()));
        }
        if (logical instanceof LocalZonedTimestampType time) {
            return DataTypes.of(new LocalZonedTimestampType(time.isNullable(), time.getPrecision()));
        }
        return DataTypes.of(logical);
    }
}
