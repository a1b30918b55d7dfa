package dev.weir.engine.pgtype;

import java.time.ZoneId;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.postgresql.core.Oid;
import org.postgresql.util.ByteConverter;

/** A {@code double precision}. */
final class PgFloat8 extends PgType {

    PgFloat8() {
        super(Oid.FLOAT8, "double precision", DataTypes.DOUBLE());
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return (row, at, out) -> out.longField(Double.doubleToLongBits(row.getDouble(at)));
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return (bytes, at, length) -> ByteConverter.float8(bytes, at);
    }

    @Override
    public String literal(Object value) {
        return cast(quoted(value));
    }
}
