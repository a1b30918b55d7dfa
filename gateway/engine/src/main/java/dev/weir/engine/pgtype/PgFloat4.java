package dev.weir.engine.pgtype;

import java.time.ZoneId;
import java.util.Locale;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.postgresql.core.Oid;
import org.postgresql.util.ByteConverter;

/** A {@code real}. */
final class PgFloat4 extends PgType {

    PgFloat4() {
        super(Oid.FLOAT4, "real", DataTypes.FLOAT());
    }

    /** In a cast, FLOAT has eight bytes, as in PostgreSQL. */
    @Override
    public String flinkName() {
        return "REAL";
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return (row, at, out) -> out.intField(Float.floatToIntBits(row.getFloat(at)));
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return (bytes, at, length) -> ByteConverter.float4(bytes, at);
    }

    /** Flink would round a float that it read from text to seven digits. */
    @Override
    public String literal(Object value) {
        float number = (Float) value;
        return cast(Float.isFinite(number) ? String.format(Locale.ROOT, "%.8E", number) : quoted(number));
    }
}
