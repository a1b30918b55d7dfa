package dev.weir.engine.pgtype;

import java.time.ZoneId;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.postgresql.core.Oid;

/** A {@code boolean}: one byte. */
final class PgBool extends PgType {

    PgBool() {
        super(Oid.BOOL, "boolean", DataTypes.BOOLEAN());
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return (row, at, out) -> out.booleanField(row.getBoolean(at));
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return (bytes, at, length) -> bytes[at] != 0;
    }
}
