package dev.weir.engine.function;

import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** {@code MIN} or {@code MAX} of FLOAT and DOUBLE for Flink's own operators, with NaN above every number. */
public final class FloatingExtreme extends AggregateFunction<Object, Row> {
    private static final long serialVersionUID = 1L;

    private final int sign;
    private final LogicalType type;

    public FloatingExtreme(boolean greatest, LogicalType type) {
        sign = greatest ? 1 : -1;
        this.type = type.copy(true);
    }

    @Override
    public Row createAccumulator() {
        return new Row(1);
    }

    public void accumulate(Row best, @Nullable Object value) {
        Number held = (Number) best.getField(0);
        if (value instanceof Number number
                && (held == null || sign * Double.compare(number.doubleValue(), held.doubleValue()) > 0)) {
            best.setField(0, value);
        }
    }

    @Override
    public @Nullable Object getValue(Row best) {
        return best.getField(0);
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return Signatures.aggregate(type, DataTypes.ROW(DataTypes.of(type)), type);
    }
}
