package dev.weir.engine.pgtype;

import java.time.ZoneId;
import java.util.Set;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.postgresql.core.Oid;
import org.postgresql.util.ByteConverter;

/** A {@code bigint}. */
final class PgInt8 extends PgType {

    PgInt8() {
        super(Oid.INT8, "bigint", DataTypes.BIGINT());
    }

    @Override
    public Set<String> castsFrom() {
        return Set.of("oid");
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return (row, at, out) -> out.longField(row.getLong(at));
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return (bytes, at, length) -> ByteConverter.int8(bytes, at);
    }

    @Override
    public String literal(Object value) {
        return cast(value.toString());
    }
}
