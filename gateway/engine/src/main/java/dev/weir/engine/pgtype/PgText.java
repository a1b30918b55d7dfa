package dev.weir.engine.pgtype;

import dev.weir.engine.format.Utf8;
import java.time.ZoneId;
import java.util.Set;
import java.util.function.Function;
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
        // The check reads whole words, so it needs room after the text.
        int start = out.extend(length + Long.BYTES);
        out.truncate(start + length);
        byte[] bytes = out.array();
        BinarySegmentUtils.copyToBytes(text.getSegments(), text.getOffset(), bytes, start, length);
        int fault = Utf8.firstUnstorable(bytes, start, start + length);
        if (fault < start + length) {
            throw new UnstorableValue(
                    bytes[fault] == 0
                            ? "contains a NUL character, which PostgreSQL cannot store"
                            : "is not valid UTF-8");
        }
    }
}
