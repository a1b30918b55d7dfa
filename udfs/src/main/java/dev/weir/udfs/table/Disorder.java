package dev.weir.udfs.table;

import dev.weir.udfs.call.Arguments;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.StateTypeStrategy;
import org.apache.flink.table.types.inference.StaticArgument;
import org.apache.flink.table.types.inference.StaticArgumentTrait;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.types.ColumnList;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * {@code DISORDER(TABLE t, DESCRIPTOR(time))}: each row, with the seconds by which it trails the latest time read before
 * it. The column is not Flink's on_time argument, which would drop just the rows of interest.
 */
public final class Disorder extends ProcessTableFunction<Row> implements SpecializedFunction {
    private static final long serialVersionUID = 1L;

    /** The latest time that one partition has shown. */
    public static final class Front {
        public @Nullable Long latest;
    }

    private final int timeColumn;

    public Disorder() {
        this(0);
    }

    private Disorder(int timeColumn) {
        this.timeColumn = timeColumn;
    }

    public void eval(Front front, Row row, ColumnList column) {
        Object value = row.getField(timeColumn);
        if (value == null) {
            collect(new Row(1));
            return;
        }
        long time = (value instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) value)
                .toEpochMilli();
        front.latest = front.latest == null ? time : Math.max(front.latest, time);
        collect(Row.of((front.latest - time) / 1000.0));
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        var state = new LinkedHashMap<String, StateTypeStrategy>();
        state.put("front", InputTable.state(table -> types.createDataType(Front.class)));
        return TypeInference.newBuilder()
                .staticArguments(
                        InputTable.argument(
                                StaticArgumentTrait.OPTIONAL_PARTITION_BY, StaticArgumentTrait.PASS_COLUMNS_THROUGH),
                        StaticArgument.scalar("time_column", DataTypes.DESCRIPTOR(), false))
                .stateTypeStrategies(state)
                .outputTypeStrategy(
                        TypeStrategies.explicit(DataTypes.ROW(DataTypes.FIELD("seconds_behind", DataTypes.DOUBLE()))))
                .build();
    }

    @Override
    public UserDefinedFunction specialize(SpecializedContext context) {
        CallContext call = context.getCallContext();
        DataType table = call.getArgumentDataTypes().get(0);
        List<String> named = call.getArgumentValue(1, ColumnList.class)
                .map(ColumnList::getNames)
                .orElse(List.of());
        int column = named.size() == 1 ? DataType.getFieldNames(table).indexOf(named.get(0)) : -1;
        if (column >= 0 && table.getChildren().get(column).getLogicalType().is(LogicalTypeFamily.TIMESTAMP)) {
            return new Disorder(column);
        }
        throw Arguments.refusal(call, "one timestamp column of its table, as in DESCRIPTOR(ts)");
    }
}
