package dev.weir.engine.operator.window;

import dev.weir.engine.aggregate.Aggregates;
import dev.weir.engine.state.HeapMeter;
import dev.weir.engine.state.Key;
import dev.weir.engine.state.ShardState;
import dev.weir.engine.time.Firing;
import dev.weir.engine.time.Watermarks;

/** The windows of one shard's keys. Each of the three subclasses is one way of holding them. */
abstract class Windows implements ShardState<Arrival> {
    /** What the shards of one operator share. Whichever is at work first moves the horizon to its own watermark. */
    record Context(WindowSpec spec, Aggregates aggregates, ResultEmitter results, Horizon horizon) {}

    final Firing firing;
    final Aggregates aggregates;
    final ResultEmitter results;
    final Horizon horizon;
    final HeapMeter meter;
    final Key key = new Key();
    long due = Watermarks.END;

    Windows(Context context, HeapMeter meter) {
        firing = context.spec.firing();
        aggregates = context.aggregates;
        results = context.results;
        horizon = context.horizon;
        this.meter = meter;
    }

    @Override
    public final long due() {
        return due;
    }
}
