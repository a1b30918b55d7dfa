package dev.weir.udfs.table;

import dev.weir.udfs.call.Arguments;
import dev.weir.udfs.call.Columns;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.functions.TableSemantics;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.StateTypeStrategy;
import org.apache.flink.table.types.inference.StaticArgument;
import org.apache.flink.table.types.inference.StaticArgumentTrait;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.TimestampKind;
import org.apache.flink.table.types.logical.TimestampType;
import org.apache.flink.types.Row;

/** The table that is a function's first argument. Flink itself puts its PARTITION BY columns in front of each result. */
final class InputTable {
    private final CallContext call;
    private final TableSemantics semantics;
    private final List<DataTypes.Field> fields;

    InputTable(CallContext call) {
        this.call = call;
        this.semantics = call.getTableSemantics(0).orElseThrow(() -> Arguments.refusal(call, "a TABLE to read"));
        this.fields = DataType.getFields(semantics.dataType());
    }

    static StaticArgument argument(StaticArgumentTrait... traits) {
        return StaticArgument.table(
                "data", Row.class, false, EnumSet.of(StaticArgumentTrait.SET_SEMANTIC_TABLE, traits));
    }

    /** State that the clock never expires, since results must not depend on the speed of reading. */
    static StateTypeStrategy state(Function<InputTable, DataType> type) {
        return StateTypeStrategy.of(call -> Optional.of(type.apply(new InputTable(call))), Duration.ZERO);
    }

    /** The positions of the columns outside PARTITION BY, but for PROCTIME(), which has no value to keep. */
    int[] payload() {
        int[] columns = IntStream.range(0, fields.size())
                .filter(i -> Arrays.stream(semantics.partitionByColumns()).noneMatch(key -> key == i))
                .filter(i -> kindOf(i) != TimestampKind.PROCTIME)
                .toArray();
        // Flink needs a function to give a column, so where all are keys the first is repeated.
        return columns.length > 0 ? columns : new int[] {0};
    }

    List<DataTypes.Field> payloadFields() {
        return Arrays.stream(payload())
                .mapToObj(fields::get)
                .map(field -> DataTypes.FIELD(field.getName(), Columns.plain(field.getDataType())))
                .toList();
    }

    DataType payloadType() {
        return DataTypes.ROW(payloadFields());
    }

    static Row payloadOf(Row row, int[] payload) {
        Row picked = new Row(payload.length);
        for (int i = 0; i < payload.length; i++) {
            picked.setField(i, row.getField(payload[i]));
        }
        return picked;
    }

    /** Flink would take any timestamp for on_time, and then drop rows by the watermark of another column. */
    void requireEventTime() {
        if (kindOf(semantics.timeColumn()) != TimestampKind.ROWTIME) {
            String name = fields.get(semantics.timeColumn()).getName();
            throw Arguments.refusal(call, "a time column with a WATERMARK, which " + name + " lacks");
        }
    }

    private TimestampKind kindOf(int column) {
        LogicalType type = fields.get(column).getDataType().getLogicalType();
        if (type instanceof TimestampType time) {
            return time.getKind();
        }
        return type instanceof LocalZonedTimestampType time ? time.getKind() : TimestampKind.REGULAR;
    }
}
