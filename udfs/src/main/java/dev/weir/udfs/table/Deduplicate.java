package dev.weir.udfs.table;

import dev.weir.udfs.call.Arguments;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Objects;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.dataview.MapView;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.StateTypeStrategy;
import org.apache.flink.table.types.inference.StaticArgument;
import org.apache.flink.table.types.inference.StaticArgumentTrait;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * {@code DEDUPLICATE(TABLE t PARTITION BY id, horizon, DESCRIPTOR(time))}: keeps an id's earliest row, and drops those
 * that follow it by less than the horizon. A row waits for the watermark, since an earlier one may still come.
 */
public final class Deduplicate extends ProcessTableFunction<Row> implements SpecializedFunction {
    private static final long serialVersionUID = 1L;

    /** What is known of one id. Flink reads it at every call, so the waiting rows are kept apart. */
    public static final class Memory {
        public @Nullable Long dropsUntil;
        public long waiting;

        boolean drops(long time) {
            return dropsUntil != null && time < dropsUntil;
        }
    }

    private final long horizonMillis;
    private final int[] payload;

    public Deduplicate() {
        this(0, new int[0]);
    }

    private Deduplicate(long horizonMillis, int[] payload) {
        this.horizonMillis = horizonMillis;
        this.payload = payload;
    }

    public void eval(Context context, Memory memory, MapView<Long, Row> waiting, Row row, Duration horizon)
            throws Exception {
        TimeContext<Long> clock = context.timeContext(Long.class);
        long time = clock.time();
        if (!memory.drops(time) && (memory.waiting == 0 || !waiting.contains(time))) {
            waiting.put(time, InputTable.payloadOf(row, payload));
            memory.waiting++;
            clock.registerOnTime(time);
        }
    }

    public void onTimer(OnTimerContext context, Memory memory, MapView<Long, Row> waiting) throws Exception {
        TimeContext<Long> clock = context.timeContext(Long.class);
        long time = clock.time();
        Row row = memory.waiting == 0 ? null : waiting.get(time);
        if (row != null) {
            waiting.remove(time);
            memory.waiting--;
            if (!memory.drops(time)) {
                collect(row);
                memory.dropsUntil = time + horizonMillis;
                clock.registerOnTime(memory.dropsUntil);
            }
        }
        // Flink ignores a timer that the watermark has passed, so any timer may be the id's last.
        if (memory.waiting == 0 && !memory.drops(Objects.requireNonNull(clock.currentWatermark()))) {
            context.clearState("memory");
        }
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        var state = new LinkedHashMap<String, StateTypeStrategy>();
        state.put("memory", InputTable.state(table -> types.createDataType(Memory.class)));
        state.put(
                "waiting",
                InputTable.state(table -> MapView.newMapViewDataType(DataTypes.BIGINT(), table.payloadType())));
        return TypeInference.newBuilder()
                .staticArguments(
                        InputTable.argument(StaticArgumentTrait.REQUIRE_ON_TIME),
                        StaticArgument.scalar("horizon", DataTypes.INTERVAL(DataTypes.SECOND(3)), false))
                .stateTypeStrategies(state)
                .outputTypeStrategy(call -> Optional.of(new InputTable(call).payloadType()))
                .build();
    }

    @Override
    public UserDefinedFunction specialize(SpecializedContext context) {
        CallContext call = context.getCallContext();
        var table = new InputTable(call);
        table.requireEventTime();
        long horizon = Arguments.literal(call, 1, Duration.class)
                .map(Duration::toMillis)
                .filter(millis -> millis > 0)
                .orElseThrow(() -> Arguments.refusal(call, "a constant horizon above zero, such as INTERVAL '1' HOUR"));
        return new Deduplicate(horizon, table.payload());
    }
}
