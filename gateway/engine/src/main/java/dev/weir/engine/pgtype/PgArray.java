package dev.weir.engine.pgtype;

import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** An array of one dimension. PostgreSQL's arrays of arrays must be rectangular and Flink's need not be, so those are left
 * to {@link PgJsonb}. */
final class PgArray extends PgType {

    PgArray() {
        super(Oid.UNSPECIFIED, "[]", DataTypes.ARRAY(DataTypes.STRING()));
    }

    @Override
    boolean holds(LogicalType type) {
        return super.holds(type) && !(elementsOf(type) instanceof PgArray || elementsOf(type) instanceof PgJsonb);
    }

    @Override
    String declaration(LogicalType type) {
        return PgTypes.declaration(elementType(type)) + sqlName();
    }

    @Override
    public FieldWriter writer(LogicalType type) {
        int oid = elementsOf(type).oid();
        FieldWriter element = elementsOf(type).writer(elementType(type));
        ArrayData.ElementGetter getter =
                ArrayData.createElementGetter(elementType(type).copy(true));
        GenericRowData holder = new GenericRowData(1);
        return (row, at, out) -> {
            ArrayData array = row.getArray(at);
            int start = out.beginField();
            out.putInt(1); // Dimensions.
            out.putInt(1); // May hold NULLs.
            out.putInt(oid);
            out.putInt(array.size());
            out.putInt(1); // The first subscript.
            for (int i = 0; i < array.size(); i++) {
                holder.setField(0, getter.getElementOrNull(array, i));
                if (holder.isNullAt(0)) {
                    out.nullField();
                } else {
                    element.write(holder, 0, out);
                }
            }
            out.endField(start);
        };
    }

    @Override
    public ValueDecoder decoder(LogicalType type, ZoneId zone) {
        ValueDecoder element = elementsOf(type).decoder(elementType(type), zone);
        return (bytes, at, length) -> {
            ByteBuffer in = ByteBuffer.wrap(bytes, at, length);
            int dimensions = in.getInt();
            if (dimensions > 1) {
                throw misfit("an array of several dimensions", "ARRAY");
            }
            // The null flag and the element type say nothing that is needed.
            in.getLong();
            @Nullable Object[] values = new Object[dimensions == 0 ? 0 : in.getInt()];
            if (dimensions == 1 && in.getInt() != 1) {
                throw misfit("an array whose first subscript is not 1", "ARRAY");
            }
            for (int i = 0; i < values.length; i++) {
                int size = in.getInt();
                if (size >= 0) {
                    values[i] = element.decode(bytes, in.position(), size);
                    in.position(in.position() + size);
                }
            }
            return new GenericArrayData(values);
        };
    }

    @Override
    public Function<Object, String> printer(LogicalType type) {
        Function<Object, String> printer = elementsOf(type).printer(elementType(type));
        ArrayData.ElementGetter getter =
                ArrayData.createElementGetter(elementType(type).copy(true));
        return array -> {
            StringJoiner text = new StringJoiner(",", "{", "}");
            for (int i = 0; i < ((ArrayData) array).size(); i++) {
                Object element = getter.getElementOrNull((ArrayData) array, i);
                text.add(
                        element == null
                                ? "NULL"
                                : '"'
                                        + printer.apply(element)
                                                .replace("\\", "\\\\")
                                                .replace("\"", "\\\"")
                                        + '"');
            }
            return text.toString();
        };
    }

    private static LogicalType elementType(LogicalType array) {
        return ((ArrayType) array).getElementType();
    }

    private static PgType elementsOf(LogicalType array) {
        return PgTypes.of(elementType(array));
    }
}
