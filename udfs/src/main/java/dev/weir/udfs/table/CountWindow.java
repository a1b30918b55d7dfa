package dev.weir.udfs.table;

import dev.weir.udfs.call.Arguments;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.dataview.ListView;
import org.apache.flink.table.api.dataview.MapView;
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
import org.apache.flink.types.Row;

/**
 * {@code COUNT_TUMBLE(TABLE t PARTITION BY k, size, DESCRIPTOR(time))} and {@code COUNT_HOP(…, slide, size, …)}: windows
 * of so many rows in event-time order. Each is one result row, in which every column is an array of the window's values.
 * So the result only appends, and a finished window leaves no state, as it would in a GROUP BY.
 */
public final class CountWindow extends ProcessTableFunction<Row> implements SpecializedFunction {
    private static final long serialVersionUID = 1L;
    private static final int MOST_ROWS = 100_000;

    /** A function isn't told that its input has ended, but a timer this far off fires only then. */
    private static final long END_OF_INPUT =
            Instant.parse("9999-01-01T00:00:00Z").toEpochMilli();

    /** How far one key has come. Flink reads it at every call, so the rows are kept apart. */
    public static final class Progress {
        public long windowIndex;
        public int openRows;
        public long endsAt;
    }

    private final boolean hops;
    private final int slide;
    private final int size;
    private final int[] payload;

    private CountWindow(boolean hops, int slide, int size, int... payload) {
        this.hops = hops;
        this.slide = slide;
        this.size = size;
        this.payload = payload;
    }

    public static CountWindow tumbling() {
        return new CountWindow(false, 0, 0);
    }

    public static CountWindow hopping() {
        return new CountWindow(true, 0, 0);
    }

    /** The counts are the call's constants, which {@link #specialize} has already read. */
    public void eval(
            Context context,
            Progress progress,
            MapView<Row, Row> waiting,
            ListView<Row> open,
            Row row,
            Integer... counts)
            throws Exception {
        TimeContext<Long> clock = context.timeContext(Long.class);
        long time = clock.time();
        if (new WaitingRows(waiting).add(time, InputTable.payloadOf(row, payload))) {
            clock.registerOnTime(time);
        }
        if (progress.endsAt < Math.max(time, END_OF_INPUT)) {
            progress.endsAt = Math.max(time, END_OF_INPUT);
            clock.registerOnTime(progress.endsAt);
        }
    }

    public void onTimer(OnTimerContext context, Progress progress, MapView<Row, Row> waiting, ListView<Row> open)
            throws Exception {
        long time = context.timeContext(Long.class).time();
        new WaitingRows(waiting).release(time, row -> {
            open.add(row);
            if (++progress.openRows == size) {
                close(progress, open);
            }
        });
        int alreadyWritten = progress.windowIndex == 0 ? 0 : size - slide;
        if (time == progress.endsAt && progress.openRows > alreadyWritten) {
            close(progress, open);
        }
    }

    private void close(Progress progress, ListView<Row> open) throws Exception {
        List<Row> rows = new ArrayList<>(progress.openRows);
        open.get().forEach(rows::add);
        Row window = new Row(payload.length + 2);
        window.setField(0, progress.windowIndex++);
        window.setField(1, rows.size());
        for (int i = 0; i < payload.length; i++) {
            int column = i;
            window.setField(
                    i + 2, rows.stream().map(row -> row.getField(column)).toList());
        }
        collect(window);

        List<Row> overlap = rows.subList(Math.min(slide, rows.size()), rows.size());
        open.clear();
        open.addAll(overlap);
        progress.openRows = overlap.size();
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        List<StaticArgument> arguments = new ArrayList<>();
        arguments.add(
                InputTable.argument(StaticArgumentTrait.REQUIRE_ON_TIME, StaticArgumentTrait.OPTIONAL_PARTITION_BY));
        if (hops) {
            arguments.add(StaticArgument.scalar("slide", DataTypes.INT(), false));
        }
        arguments.add(StaticArgument.scalar("size", DataTypes.INT(), false));

        var state = new LinkedHashMap<String, StateTypeStrategy>();
        state.put("progress", InputTable.state(table -> types.createDataType(Progress.class)));
        state.put("waiting", InputTable.state(table -> WaitingRows.typeFor(table.payloadType())));
        state.put("open", InputTable.state(table -> ListView.newListViewDataType(table.payloadType())));
        return TypeInference.newBuilder()
                .staticArguments(arguments)
                .stateTypeStrategies(state)
                .outputTypeStrategy(call -> Optional.of(windowType(new InputTable(call))))
                .build();
    }

    private static DataType windowType(InputTable table) {
        List<DataTypes.Field> fields = new ArrayList<>();
        fields.add(DataTypes.FIELD("window_index", DataTypes.BIGINT().notNull()));
        fields.add(DataTypes.FIELD("window_rows", DataTypes.INT().notNull()));
        for (DataTypes.Field column : table.payloadFields()) {
            fields.add(DataTypes.FIELD(
                    column.getName(), DataTypes.ARRAY(column.getDataType()).bridgedTo(List.class)));
        }
        return DataTypes.ROW(fields);
    }

    @Override
    public UserDefinedFunction specialize(SpecializedContext context) {
        CallContext call = context.getCallContext();
        var table = new InputTable(call);
        table.requireEventTime();
        int rows = Arguments.rowCount(call, hops ? 2 : 1, "a size", MOST_ROWS);
        return new CountWindow(hops, hops ? Arguments.rowCount(call, 1, "a slide", rows) : rows, rows, table.payload());
    }
}
