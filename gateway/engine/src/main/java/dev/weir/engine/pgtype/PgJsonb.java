package dev.weir.engine.pgtype;

import static org.apache.flink.table.types.logical.LogicalTypeRoot.ARRAY;
import static org.apache.flink.table.types.logical.LogicalTypeRoot.MAP;
import static org.apache.flink.table.types.logical.LogicalTypeRoot.MULTISET;
import static org.apache.flink.table.types.logical.LogicalTypeRoot.ROW;
import static org.apache.flink.table.types.logical.LogicalTypeRoot.STRUCTURED_TYPE;

import dev.weir.engine.format.Decoder;
import dev.weir.engine.format.RowJson;
import dev.weir.engine.format.json.JsonFormat;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.variant.Variant;
import org.postgresql.core.Oid;

/** A {@code jsonb}, for Flink's nested types. */
final class PgJsonb extends PgType {

    PgJsonb() {
        super(Oid.JSONB, "jsonb", DataTypes.VARIANT(), ARRAY, MAP, MULTISET, ROW, STRUCTURED_TYPE);
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        return (row, at, out) -> out.jsonbField(
                RowJson.render(type, RowData.createFieldGetter(type, at).getFieldOrNull(row)));
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        return decoder(type, zone, "");
    }

    @Override
    public Function<Object, String> printer(LogicalType type) {
        return value -> value instanceof Variant variant ? variant.toJson() : RowJson.render(type, value);
    }

    /** The value is selected as text, and read just as a JSON stream's would be. */
    static ValueDecoder decoder(LogicalType type, ZoneId zone, String quote) {
        RowType wrapper = RowType.of(new LogicalType[] {type}, new String[] {"value"});
        Decoder format = JsonFormat.decoderOf(wrapper, zone, Map.of());
        RowData.FieldGetter getter = RowData.createFieldGetter(type.copy(true), 0);
        return (bytes, at, length) -> {
            String json = "{\"value\":" + quote + new String(bytes, at, length, StandardCharsets.UTF_8) + quote + "}";
            return getter.getFieldOrNull(format.decodeOne(json.getBytes(StandardCharsets.UTF_8)));
        };
    }
}
