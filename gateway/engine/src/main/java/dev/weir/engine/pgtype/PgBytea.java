package dev.weir.engine.pgtype;

import dev.weir.engine.format.value.BadValue;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.postgresql.core.Oid;
import org.postgresql.util.PGbytea;

/** A {@code bytea}. */
final class PgBytea extends PgType {

    PgBytea() {
        super(Oid.BYTEA, "bytea", DataTypes.BYTES(), LogicalTypeRoot.BINARY);
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return (row, at, out) -> out.bytesField(row.getBinary(at));
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return (bytes, at, length) -> Arrays.copyOfRange(bytes, at, at + length);
    }

    @Override
    public Function<Object, String> printer(LogicalType type) {
        return value -> "\\x" + HexFormat.of().formatHex((byte[]) value);
    }

    @Override
    public Function<String, Object> parser(LogicalType type) {
        return text -> {
            try {
                return PGbytea.toBytes(text.getBytes(StandardCharsets.US_ASCII));
            } catch (SQLException e) {
                throw new BadValue("is not a bytea.");
            }
        };
    }

    @Override
    public String literal(Object value) {
        return "X" + quoted(HexFormat.of().formatHex((byte[]) value));
    }
}
