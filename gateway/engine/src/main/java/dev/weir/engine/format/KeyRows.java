package dev.weir.engine.format;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Makes the row that deletes a key. Only the key is known, and Flink puts the rest back from its state. */
public final class KeyRows {
    private final List<LogicalType> types;
    private final int[] places;
    private final RowData.FieldGetter[] getters;

    /**
     * @param wanted the declared columns that the rows are to have, by index
     * @param key the declared columns that a key has, likewise
     */
    public KeyRows(RowType declared, List<Integer> wanted, List<Integer> key) {
        types = wanted.stream().map(declared::getTypeAt).toList();
        places = key.stream().mapToInt(wanted::indexOf).toArray();
        getters = IntStream.range(0, key.size())
                .mapToObj(i -> RowData.createFieldGetter(declared.getTypeAt(key.get(i)), i))
                .toArray(RowData.FieldGetter[]::new);
    }

    public RowData of(RowData key) {
        GenericRowData row = blanks(types);
        for (int i = 0; i < places.length; i++) {
            if (places[i] >= 0) {
                row.setField(places[i], getters[i].getFieldOrNull(key));
            }
        }
        return row;
    }

    public Object[] valuesOf(RowData key) {
        return Arrays.stream(getters).map(getter -> getter.getFieldOrNull(key)).toArray();
    }

    private static GenericRowData blanks(List<LogicalType> types) {
        return GenericRowData.of(types.stream().map(KeyRows::blank).toArray());
    }

    /** Generated code does not look for NULL in a column that is declared NOT NULL. */
    private static @Nullable Object blank(LogicalType type) {
        if (type.isNullable()) {
            return null;
        }
        return switch (type.getTypeRoot()) {
            case CHAR, VARCHAR -> StringData.fromString("");
            case BINARY, VARBINARY -> new byte[0];
            case BOOLEAN -> false;
            case TINYINT -> (byte) 0;
            case SMALLINT -> (short) 0;
            case BIGINT -> 0L;
            case FLOAT -> 0f;
            case DOUBLE -> 0d;
            case DECIMAL -> DecimalData.zero(LogicalTypeChecks.getPrecision(type), LogicalTypeChecks.getScale(type));
            case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> TimestampData.fromEpochMillis(0);
            case ARRAY -> new GenericArrayData(new Object[0]);
            case MAP, MULTISET -> new GenericMapData(Map.of());
            case ROW -> blanks(type.getChildren());
            default -> 0;
        };
    }
}
