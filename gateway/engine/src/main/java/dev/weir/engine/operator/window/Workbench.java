package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.Aggregates;
import dev.weir.engine.state.HeapMeter;
import dev.weir.engine.time.WallClock;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.LogicalType;

/** What the shards of one operator share. The arrival and horizon are for going over stored rows. */
record Workbench(
        WindowSpec spec,
        Aggregates aggregates,
        ResultEmitter results,
        RowDataSerializer rows,
        Arrival arrival,
        Horizon horizon) {

    static Workbench of(WindowSpec spec, Aggregates aggregates, ResultEmitter results, WallClock clock) {
        // A processing-time column is declared NOT NULL, yet holds NULL.
        LogicalType[] columns =
                spec.input().getChildren().stream().map(type -> type.copy(true)).toArray(LogicalType[]::new);
        return new Workbench(
                spec,
                aggregates,
                results,
                new RowDataSerializer(columns),
                new Arrival(spec, clock),
                new Horizon(clock, spec.firing()));
    }

    Windows newWindows(HeapMeter meter) {
        if (spec.shape().merges()) {
            return new SessionWindows(spec, spec.shape().size(), aggregates, results, meter);
        }
        return spec.sharesSlices()
                ? new SlicedWindows(spec, aggregates, results, meter)
                : new SeparateWindows(spec, aggregates, results, meter);
    }
}
