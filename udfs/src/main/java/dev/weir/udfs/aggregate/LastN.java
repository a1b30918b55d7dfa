package dev.weir.udfs.aggregate;

import dev.weir.udfs.call.Arguments;
import dev.weir.udfs.call.Columns;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** {@code LAST_N(value, n, time)}: an array of the values of the n latest rows, oldest first. */
public final class LastN extends AggregateFunction<List<Object>, LatestValues> {
    private static final long serialVersionUID = 1L;
    private static final int MOST_ROWS = 100_000;

    @Override
    public LatestValues createAccumulator() {
        return new LatestValues();
    }

    public void accumulate(LatestValues latest, @Nullable Object value, Number n, @Nullable TimestampData time) {
        if (time != null) {
            latest.add(value, time.toInstant(), n.intValue());
        }
    }

    public void merge(LatestValues latest, Iterable<LatestValues> others) {
        others.forEach(latest::merge);
    }

    @Override
    public List<Object> getValue(LatestValues latest) {
        return Arrays.asList(latest.values());
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(Arguments.of(LastN::check, "value", "n", "time"))
                .accumulatorTypeStrategy(Summary.typeOf(LatestValues.class, types))
                .outputTypeStrategy(call -> Optional.of(DataTypes.ARRAY(
                                Columns.plain(call.getArgumentDataTypes().get(0))
                                        .nullable())
                        .bridgedTo(List.class)))
                .build();
    }

    private static List<DataType> check(CallContext call) {
        if (Arguments.showsLiterals(call)) {
            Arguments.rowCount(call, 1, "an n", MOST_ROWS);
        }
        return List.of(
                Columns.plain(Arguments.typeOf(call, 0, "a single value", LogicalTypeFamily.PREDEFINED)),
                call.getArgumentDataTypes().get(1),
                Arguments.typeOf(call, 2, "a timestamp to order rows by", LogicalTypeFamily.TIMESTAMP)
                        .toInternal());
    }
}
