package dev.weir.engine.pgtype;

import java.time.ZoneId;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.postgresql.core.Oid;
import org.postgresql.util.ByteConverter;

/** An {@code integer}. */
final class PgInt4 extends PgType {

    PgInt4() {
        super(Oid.INT4, "integer", DataTypes.INT());
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return (row, at, out) -> out.intField(row.getInt(at));
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return (bytes, at, length) -> ByteConverter.int4(bytes, at);
    }
}
