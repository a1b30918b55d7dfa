package dev.weir.planner.table;

import dev.weir.engine.source.DatagenFeed;
import dev.weir.engine.source.StreamDefinition;
import dev.weir.engine.source.StreamOptions;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;

/** A {@code LIMIT} ends the rows of a {@code datagen} table that would otherwise go on for ever. */
final class DatagenTableSource extends StreamTableSource implements SupportsLimitPushDown {
    DatagenTableSource(StreamDefinition stream) {
        super(stream);
        StreamOptions options = new StreamOptions(stream.options());
        if (options.require(DatagenFeed.ROWS_PER_SECOND) < 1) {
            throw options.invalid(DatagenFeed.ROWS_PER_SECOND.key()).withDetail("It must be at least 1.");
        }
    }

    @Override
    public void applyLimit(long limit) {
        setOption(DatagenFeed.ROW_COUNT, Long.toString(Math.min(limit, DatagenFeed.rowCount(stream()))));
    }

    @Override
    StreamTableSource another() {
        return new DatagenTableSource(stream());
    }
}
