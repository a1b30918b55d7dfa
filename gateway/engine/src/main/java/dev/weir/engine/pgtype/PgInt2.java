package dev.weir.engine.pgtype;

import java.time.ZoneId;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.postgresql.core.Oid;
import org.postgresql.util.ByteConverter;

/** A {@code smallint}, which also holds Flink's {@code TINYINT}. */
final class PgInt2 extends PgType {

    PgInt2() {
        super(Oid.INT2, "smallint", DataTypes.SMALLINT(), LogicalTypeRoot.TINYINT);
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return type.is(LogicalTypeRoot.TINYINT)
                ? (row, at, out) -> out.shortField(row.getByte(at))
                : (row, at, out) -> out.shortField(row.getShort(at));
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return type.is(LogicalTypeRoot.TINYINT)
                ? (bytes, at, length) -> tiny(ByteConverter.int2(bytes, at))
                : (bytes, at, length) -> ByteConverter.int2(bytes, at);
    }

    private static byte tiny(short value) {
        if (value != (byte) value) {
            throw misfit(value, "TINYINT");
        }
        return (byte) value;
    }
}
