package dev.weir.engine.function;

import dev.weir.engine.aggregate.AggregateSpec.Function;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate for Flink's own operators that keeps totals, from which a row can be taken back. They are a {@code Row},
 * since Flink would store the name of any class of Weir's, and their fields are in checkpoints, so those never change.
 */
public abstract class TotalsFunction extends AggregateFunction<Object, Row> {
    private static final long serialVersionUID = 1L;

    final Function function;
    final LogicalType argument;
    final LogicalType result;

    TotalsFunction(Function function, LogicalType argument, LogicalType result) {
        this.function = function;
        this.argument = argument;
        this.result = result;
    }

    abstract DataType totalsType();

    /** @param rows 1, or -1 to take the value back */
    abstract void add(Row totals, Object value, int rows);

    public void accumulate(Row totals, @Nullable Object value) {
        if (value != null) {
            add(totals, value, 1);
        }
    }

    public void retract(Row totals, @Nullable Object value) {
        if (value != null) {
            add(totals, value, -1);
        }
    }

    static void count(Row totals, int field, int rows) {
        totals.setField(field, totals.<Long>getFieldAs(field) + rows);
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return Signatures.aggregate(argument, totalsType(), result);
    }
}
