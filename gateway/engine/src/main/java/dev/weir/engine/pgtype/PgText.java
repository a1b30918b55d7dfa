package dev.weir.engine.pgtype;

import java.time.ZoneId;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.shaded.guava33.com.google.common.base.Utf8;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.binary.BinarySegmentUtils;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.postgresql.core.Oid;

/** A {@code text}, for all of Flink's strings. Flink does not enforce declared lengths, and {@code char(n)} would ignore
 * trailing spaces. */
final class PgText extends PgType {

    PgText() {
        super(Oid.TEXT, "text", DataTypes.STRING(), LogicalTypeRoot.CHAR, LogicalTypeRoot.NULL);
    }

    /** Any type that Flink lacks is read as text. A parameter's array of these is read as an array, too. */
    @Override
    public Set<String> castsFrom() {
        return Set.of("varchar", "bpchar", "name", "uuid");
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return PgText::write;
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return StringData::fromBytes;
    }

    @Override
    public Function<String, Object> parser(LogicalType type) {
        return StringData::fromString;
    }

    @Override
    public String literal(Object value) {
        return cast(quoted(value));
    }

    private static void write(RowData row, int position, CopyBuffer out) throws UnstorableValue {
        BinaryStringData text = (BinaryStringData) row.getString(position);
        int length = text.getSizeInBytes();
        out.putInt(length);
        int start = out.extend(length);
        byte[] bytes = out.array();
        BinarySegmentUtils.copyToBytes(text.getSegments(), text.getOffset(), bytes, start, length);
        int highBits = 0;
        for (int i = start; i < start + length; i++) {
            if (bytes[i] == 0) {
                throw new UnstorableValue("contains a NUL character, which PostgreSQL cannot store");
            }
            highBits |= bytes[i];
        }
        if (highBits < 0 && !Utf8.isWellFormed(bytes, start, length)) {
            throw new UnstorableValue("is not valid UTF-8");
        }
    }
}
