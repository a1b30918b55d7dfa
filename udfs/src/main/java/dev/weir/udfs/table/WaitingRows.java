package dev.weir.udfs.table;

import java.util.Objects;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.apache.flink.util.function.ThrowingConsumer;

/**
 * One key's rows that wait for the watermark, stored as (time, place) → (rows at that time, row). Only place 0 has the
 * count, so a row costs the same however many share its time.
 */
record WaitingRows(MapView<Row, Row> entries) {
    static DataType typeFor(DataType row) {
        return MapView.newMapViewDataType(
                DataTypes.ROW(DataTypes.BIGINT(), DataTypes.INT()), DataTypes.ROW(DataTypes.INT(), row));
    }

    /** Returns whether the row is the first at its time. */
    boolean add(long time, Row row) throws Exception {
        Row first = entries.get(Row.of(time, 0));
        if (first == null) {
            entries.put(Row.of(time, 0), Row.of(1, row));
            return true;
        }
        int count = count(first);
        entries.put(Row.of(time, 0), Row.of(count + 1, row(first)));
        entries.put(Row.of(time, count), Row.of(0, row));
        return false;
    }

    /** Removes the rows of one time, and hands them over in the order in which they came. */
    void release(long time, ThrowingConsumer<Row, Exception> consumer) throws Exception {
        Row first = entries.get(Row.of(time, 0));
        for (int place = 0; first != null && place < count(first); place++) {
            Row key = Row.of(time, place);
            consumer.accept(row(place == 0 ? first : entries.get(key)));
            entries.remove(key);
        }
    }

    private static int count(Row entry) {
        return Objects.requireNonNull(entry.<Integer>getFieldAs(0));
    }

    private static Row row(Row entry) {
        return Objects.requireNonNull(entry.getFieldAs(1));
    }
}
