package dev.weir.engine.operator.calc;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Gives equal floating keys equal bits, which is all that stock operators compare: one zero, and one NaN. */
public final class EqualKeys extends AbstractStreamOperator<RowData>
        implements OneInputStreamOperator<RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private final RowType columns;
    private final int[] keys;
    private final RowData.FieldGetter[] getters;

    public EqualKeys(RowType columns, int[] keys) {
        this.columns = columns;
        this.keys = keys.clone();
        getters = IntStream.range(0, columns.getFieldCount())
                .mapToObj(i -> RowData.createFieldGetter(columns.getTypeAt(i).copy(true), i))
                .toArray(RowData.FieldGetter[]::new);
    }

    public static boolean isNeededFor(LogicalType key) {
        return LogicalTypeChecks.hasNested(key, type -> type.is(LogicalTypeFamily.APPROXIMATE_NUMERIC));
    }

    @Override
    public void processElement(StreamRecord<RowData> element) {
        RowData given = element.getValue();
        var row = new GenericRowData(given.getRowKind(), getters.length);
        for (int i = 0; i < getters.length; i++) {
            row.setField(i, getters[i].getFieldOrNull(given));
        }
        for (int key : keys) {
            row.setField(key, canonical(row.getField(key), columns.getTypeAt(key)));
        }
        output.collect(element.copy(row));
    }

    private static @Nullable Object canonical(@Nullable Object value, LogicalType type) {
        if (value instanceof Double number) {
            return number.isNaN() ? Double.NaN : number + 0.0;
        }
        if (value instanceof Float number) {
            return number.isNaN() ? Float.NaN : number + 0.0f;
        }
        if (value instanceof ArrayData array) {
            LogicalType element = type.getChildren().get(0).copy(true);
            ArrayData.ElementGetter getter = ArrayData.createElementGetter(element);
            return new GenericArrayData(IntStream.range(0, array.size())
                    .mapToObj(i -> canonical(getter.getElementOrNull(array, i), element))
                    .toArray());
        }
        if (value instanceof RowData row) {
            List<LogicalType> fields = type.getChildren();
            return GenericRowData.of(IntStream.range(0, fields.size())
                    .mapToObj(i -> canonical(
                            RowData.createFieldGetter(fields.get(i).copy(true), i)
                                    .getFieldOrNull(row),
                            fields.get(i)))
                    .toArray());
        }
        return value;
    }
}
